#!/usr/bin/python3
"""Exports one event of a RenderDoc capture for `cullcheck audit`.

The template is a capture.toml that names resources where it would name files. docs/captures.md
describes it. Run this with the Python that has RenderDoc's module; it needs 3.11 or later.
"""

import argparse
import json
import struct
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import renderdoc as rd  # type: ignore[import-not-found]

Table = dict[str, Any]

PUSH_CONSTANTS = "push constants"
TEXEL_BYTES = {"d16": 2, "r16f": 2, "d32s8": 8}  # The others have 4.


class ExportError(Exception):
    """Something that the user can mend."""


class Frame:
    """A capture being replayed."""

    def __init__(self, controller: Any) -> None:
        self.controller = controller
        self.api = controller.GetAPIProperties().pipelineType
        self.names = {each.resourceId: each.name for each in controller.GetResources()}
        self.textures = {each.resourceId: each for each in controller.GetTextures()}
        self.buffers = {each.resourceId: each for each in controller.GetBuffers()}
        self.actions = {each.eventId: each for each in leaves(controller.GetRootActions())}

    def listing(self) -> Iterator[str]:
        for event, action in self.actions.items():
            name = action.GetName(self.controller.GetStructuredFile())
            depth = self.names.get(action.depthOut)
            yield f"event {event}: {name}" + (f", depth '{depth}'" if depth else "")
        for key, texture in self.textures.items():
            yield (
                f"texture {int(key)} '{self.names[key]}': {texture.width}x{texture.height} "
                f"{texture.format.Name()}, {texture.mips} levels, {texture.msSamp} samples"
            )
        for key, buffer in self.buffers.items():
            yield f"buffer {int(key)} '{self.names[key]}': {buffer.length} bytes"

    def go_to(self, event: object) -> None:
        if not isinstance(event, int) or not 1 <= event <= max(self.actions):
            raise ExportError(f"event {event} is not among the frame's, 1..{max(self.actions)}")
        self.controller.SetFrameEvent(event, False)

    def find(self, resource: object, among: Table, kind: str) -> Any:
        found = [key for key in among if resource in (self.names[key], int(key))]
        if len(found) != 1:
            raise ExportError(f"{len(found)} {kind}s have the name or id {resource!r}; see --list")
        return found[0]

    def buffer_bytes(self, resource: object) -> bytes:
        if resource == PUSH_CONSTANTS and self.api == rd.GraphicsAPI.Vulkan:
            return bytes(self.controller.GetVulkanPipelineState().pushconsts)
        key = self.find(resource, self.buffers, "buffer")
        return bytes(self.controller.GetBufferData(key, 0, 0))

    def texel_format(self, texture: Any) -> str:
        kind, form = rd.ResourceFormatType, texture.format
        d24 = "d24s8-gl" if self.api == rd.GraphicsAPI.OpenGL else "d24s8"
        if form.type in (kind.D24S8, kind.D32S8):
            return d24 if form.type == kind.D24S8 else "d32s8"
        is_float = form.compType == rd.CompType.Float
        is_integer = form.compType in (rd.CompType.UInt, rd.CompType.SInt, rd.CompType.SNorm)
        if form.type != kind.Regular or form.compCount != 1 or form.compByteWidth < 2 or is_integer:
            raise ExportError(f"'{self.names[texture.resourceId]}' holds {form.Name()}, not depth")
        by_size = {2: "r16f" if is_float else "d16", 3: d24, 4: "r32f" if is_float else "d32"}
        return by_size[form.compByteWidth]


def leaves(actions: Any) -> Iterator[Any]:
    for action in actions:
        yield from leaves(action.children) if action.children else [action]


class Exporter:
    """Turns a template into a capture, and gathers the files that it names."""

    def __init__(self, frame: Frame, event: int) -> None:
        self.frame = frame
        self.event = event
        self.files: dict[str, bytes] = {}

    def export(self, template: Table) -> Table:
        capture: Table = {"format": 1, "depth": {}, "camera": {}} | template
        for name, table in capture.items():
            if not isinstance(table, dict):
                continue
            self.frame.go_to(table.pop("event", self.event))
            if name in ("depth", "pyramid"):
                self.export_texture(name, table)
            elif name == "camera":
                self.read_matrices(table)
            else:
                self.export_buffers(name, table)
        self.add_conventions(capture["depth"], capture["camera"])
        return capture

    def draw(self) -> Any:
        action = self.frame.actions.get(self.event)
        draws = rd.ActionFlags.Drawcall | getattr(rd.ActionFlags, "MeshDispatch", 0)  # From 1.30.
        if action is None or not action.flags & draws:
            raise ExportError(f"event {self.event} is no draw; choose one of the main pass")
        return action

    def export_texture(self, name: str, table: Table) -> None:
        resource = table.pop("resource", int(self.draw().depthOut) if name == "depth" else None)
        key = self.frame.find(resource, self.frame.textures, "texture")
        texture = self.frame.textures[key]
        layer = table.pop("layer", 0)
        stored = self.frame.texel_format(texture)
        table.setdefault("format", stored)
        table["file"] = []
        for index in range(texture.msSamp if name == "depth" else texture.mips):
            level, sample = (0, index) if name == "depth" else (index, 0)
            file = f"{name}-{index}.raw"
            part = rd.Subresource(level, layer, sample)
            width, height = max(texture.width >> level, 1), max(texture.height >> level, 1)
            # RenderDoc can leave room for a plane of stencil after the texels.
            size = width * height * TEXEL_BYTES.get(stored, 4)
            self.files[file] = bytes(self.frame.controller.GetTextureData(key, part))[:size]
            table["file"].append({"file": file, "width": width, "height": height})

    def export_buffers(self, name: str, table: Table) -> None:
        if "resource" in table:
            table["file"] = f"{name}.bin"
            self.files[table["file"]] = self.frame.buffer_bytes(table.pop("resource"))
        for key, inner in table.items():
            if isinstance(inner, dict):
                self.export_buffers(f"{name}-{key}", inner)

    def read_matrices(self, camera: Table) -> None:
        for key, place in camera.items():
            if not isinstance(place, dict):
                continue
            if place.get("matrix") not in ("rows-4x4", "columns-4x4"):
                raise ExportError(f'camera.{key}.matrix must be "rows-4x4" or "columns-4x4"')
            data = self.frame.buffer_bytes(place.get("resource"))
            offset = place.get("offset", 0)
            if not isinstance(offset, int) or not 0 <= offset <= len(data) - 64:
                raise ExportError(f"camera.{key}: no matrix fits at {offset} of {len(data)} bytes")
            numbers = struct.unpack_from("<16f", data, offset)
            by_rows = place["matrix"] == "rows-4x4"
            camera[key] = [
                numbers[4 * i : 4 * i + 4] if by_rows else numbers[i::4] for i in range(4)
            ]

    def add_conventions(self, depth: Table, camera: Table) -> None:
        """Those that the API and the draw's viewport settle, unless the template states them."""
        self.frame.go_to(self.draw().eventId)
        view = self.frame.controller.GetPipelineState().GetViewport(0)
        if (view.minDepth, view.maxDepth) not in ((0, 1), (1, 0)):
            raise ExportError(f"the viewport's depth range is {view.minDepth}..{view.maxDepth}")
        area = [view.x, min(view.y, view.y + view.height), view.width, abs(view.height)]
        if area != [0, 0, depth["file"][0]["width"], depth["file"][0]["height"]]:
            depth.setdefault("viewport", area)
        is_gl = self.frame.api == rd.GraphicsAPI.OpenGL
        depth.setdefault("origin", "bottom-left" if is_gl else "top-left")
        is_down = self.frame.api == rd.GraphicsAPI.Vulkan and view.height > 0
        if is_gl:
            state = self.frame.controller.GetGLPipelineState().vertexProcessing
            is_down = not state.clipOriginLowerLeft
            camera.setdefault("clip_z_min", -1 if state.clipNegativeOneToOne else 0)
        camera.setdefault("clip_y", depth.pop("clip_y", "down" if is_down else "up"))


def toml_value(value: object) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {toml_value(each)}" for key, each in value.items()) + " }"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(toml_value, value)) + "]"
    return repr(value) if isinstance(value, float) else json.dumps(value, ensure_ascii=False)


def toml_text(document: Table) -> str:
    tables = {key: value for key, value in document.items() if isinstance(value, dict)}
    lines = [f"{key} = {toml_value(document[key])}" for key in document if key not in tables]
    for name, table in tables.items():
        lines += ["", f"[{name}]", *(f"{key} = {toml_value(each)}" for key, each in table.items())]
    return "\n".join(lines) + "\n"


def write_capture(frame: Frame, template: Path, event: int, folder: Path) -> None:
    result = folder / "capture.toml"
    if result.resolve() == template.resolve():
        raise ExportError(f"{template} would be overwritten; give the template another name")
    exporter = Exporter(frame, event)
    capture = exporter.export(tomllib.loads(template.read_text(encoding="utf-8-sig")))
    folder.mkdir(parents=True, exist_ok=True)
    # It goes first and returns last, so that the folder never holds a mix of two captures.
    result.unlink(missing_ok=True)
    for name, data in exporter.files.items():
        (folder / name).write_bytes(data)
    result.write_text(toml_text(capture), encoding="utf-8")
    print(f"Wrote {result}")


def run(options: argparse.Namespace) -> None:
    file = rd.OpenCaptureFile()
    try:
        status = file.OpenFile(str(options.capture), "", None)
        if status.OK():
            status, controller = file.OpenCapture(rd.ReplayOptions(), None)
        if not status.OK():
            raise ExportError(f"{options.capture}: {status.Message()}")
    finally:
        file.Shutdown()
    try:
        if options.list:
            print("\n".join(Frame(controller).listing()))
        else:
            write_capture(Frame(controller), options.template, options.event, options.out)
    finally:
        controller.Shutdown()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("capture", type=Path, help="an .rdc file")
    parser.add_argument("template", type=Path, nargs="?", help="which resources hold what")
    parser.add_argument("--event", type=int, help="the last draw of the main pass")
    parser.add_argument("--out", type=Path, default=Path("capture"), help="a folder")
    parser.add_argument("--list", action="store_true", help="print the events and the resources")
    options = parser.parse_args()
    if not options.list and (options.template is None or options.event is None):
        parser.error("give a template and --event, or --list")
    rd.InitialiseReplay(rd.GlobalEnvironment(), [])
    try:
        run(options)
    except tomllib.TOMLDecodeError as error:
        print(f"{parser.prog}: {options.template}: {error}", file=sys.stderr)
    except (ExportError, OSError, UnicodeError) as error:
        print(f"{parser.prog}: {error}", file=sys.stderr)
    else:
        return 0
    finally:
        rd.ShutdownReplay()
    return 2


if __name__ == "__main__":
    sys.exit(main())
