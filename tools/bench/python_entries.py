"""Times each Python entry on small and large input, beside the command where there is one.

Usage: python_entries.py CULLCHECK
"""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

import cullcheck

ROUNDS = 3
SMALL, LARGE = (320, 180), (1920, 1080)


class Entry(NamedTuple):
    name: str
    call: Callable[[], object]
    command: str = ""


def seconds(call: Callable[[], object]) -> float:
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def command_twins(size: tuple[int, int], frames: int, folder: Path) -> Iterator[Entry]:
    sides = f"{size[0]}x{size[1]}"
    job = f"city --size {sides} --frames {frames}"
    cullcheck.run("city", size=size, frames=frames, range=(1, 1), capture=folder, progress=False)
    (capture,) = folder.rglob("capture.toml")
    (folder / "cases").mkdir()
    (folder / "cases" / "city.toml").write_text(f'scene = "city"\nsize = "{sides}"\nframes = 2\n')
    cullcheck.golden.accept(folder / "cases", out=folder, progress=False)
    yield Entry(
        f"run, {frames} frames",
        lambda: cullcheck.run("city", size=size, frames=frames, progress=False),
        f"run {job}",
    )
    yield Entry(
        "explain",
        lambda: cullcheck.explain("city", size=size, frames=frames, frame=3, object=5),
        f"explain {job} --frame 3 --object 5 --out {folder}",
    )
    yield Entry(
        "prove", lambda: cullcheck.prove(size=size, progress=False), f"prove --size {sides}"
    )
    yield Entry("audit", lambda: cullcheck.audit(capture), f"audit {capture}")
    yield Entry(
        "sweep",
        lambda: cullcheck.sweep(
            "city", {"pyramid.shift": "0..3"}, size=size, frames=4, out=folder, progress=False
        ),
        f"sweep city --size {sides} --frames 4 --grid pyramid.shift=0..3 --out {folder}",
    )
    yield Entry(
        "golden.check",
        lambda: cullcheck.golden.check(folder / "cases", out=folder, progress=False),
        f"golden check {folder}/cases --out {folder}",
    )


def stages(size: tuple[int, int], count: int) -> Iterator[Entry]:
    city = cullcheck.load("city")
    camera = cullcheck.cameras(city, size=size, frames=5)[2]
    depth = np.ascontiguousarray(cullcheck.rasterize(city, camera).depth)
    pyramid = cullcheck.build_pyramid(depth, camera)
    corners = camera.eye + np.random.default_rng(1).uniform(-200, 200, (count, 1, 3))
    boxes = (corners + np.array([[0], [2]])).astype(np.float32)
    transforms = np.concatenate([np.tile(np.eye(3), (count, 1, 1)), corners.swapaxes(1, 2)], 2)
    triangle = cullcheck.Mesh(np.eye(3), [[0, 1, 2]])
    yield Entry("rasterize", lambda: cullcheck.rasterize(city, camera))
    yield Entry("build_pyramid", lambda: cullcheck.build_pyramid(depth, camera))
    yield Entry(f"test_boxes, {count:,}", lambda: cullcheck.test_boxes(pyramid, boxes))
    yield Entry("trace", lambda: cullcheck.trace(city, camera))
    yield Entry(
        f"from_arrays, {count:,}", lambda: cullcheck.Scene.from_arrays(triangle, transforms)
    )


def whole_scenes(scene: str, folder: Path) -> Iterator[Entry]:
    file = folder / "scene.glb"
    coarse = {"pvs.cell_size": 100}
    yield Entry(f"export {scene}", lambda: cullcheck.export(scene, file), f"export {scene} {file}")
    yield Entry("load and info", lambda: cullcheck.info(cullcheck.load(file)), f"info {file}")
    yield Entry(
        "bake, cells of 100",
        lambda: cullcheck.bake(scene, folder, settings=coarse, progress=False),
        f"bake {scene} --set pvs.cell_size=100 --out {folder}",
    )


def print_row(entry: Entry, program: str) -> None:
    def run_command() -> None:
        subprocess.run([program, *entry.command.split()], capture_output=True, check=True)

    ours, theirs = [], []
    for _ in range(ROUNDS):
        ours.append(seconds(entry.call))
        if entry.command:
            theirs.append(seconds(run_command))
    row = f"  {entry.name:<26}{min(ours) * 1000:>10.2f} ms"
    if theirs:
        row += f"{min(theirs) * 1000:>10.2f} ms{min(ours) / min(theirs):>8.2f}x"
    print(row, flush=True)


def main() -> None:
    for size, frames, count, scene in ((SMALL, 8, 1000, "rooms"), (LARGE, 60, 10**6, "city")):
        print(f"\n{f'Python at {size[0]}x{size[1]}':<28}{'Python':>13}{'command':>13}{'ratio':>9}")
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            twins = command_twins(size, frames, folder)
            for group in (twins, stages(size, count), whole_scenes(scene, folder)):
                for entry in group:
                    print_row(entry, sys.argv[1])
    print(
        f"\nThe best of {ROUNDS} rounds, taken in turn. Each twin opens its scene, as the command"
    )
    print("does; starting Python is not counted. The target for `run` is 1.05x.")


if __name__ == "__main__":
    main()
