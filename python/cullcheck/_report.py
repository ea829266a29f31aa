"""What the answers of all commands share."""

import base64
import contextlib
import html
import json
import sys
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from ._calls import StrPath


class Picture:
    """A PNG image. It shows itself in a notebook."""

    def __init__(self, png: bytes) -> None:
        self.png = png

    def save(self, file: StrPath) -> None:
        Path(file).write_bytes(self.png)

    def _repr_png_(self) -> bytes:
        return self.png

    def __repr__(self) -> str:
        return f"<cullcheck.Picture: {len(self.png):,} bytes>"


def read_pictures(files: Iterable[Path]) -> dict[str, Picture]:
    return {file.stem: Picture(file.read_bytes()) for file in files}


class PictureFolder(contextlib.ExitStack):
    """Where a call writes: the user's folder, or else a temporary one if pictures are to be kept.

    By default they are kept only in a notebook, as drawing them takes time.
    """

    def __init__(self, out: StrPath | None, keeps: bool | None) -> None:
        super().__init__()
        self._keeps = "ipykernel" in sys.modules if keeps is None else keeps
        self.path = out
        if self._keeps and not out:
            self.path = self.enter_context(tempfile.TemporaryDirectory())

    def read(self) -> dict[str, Picture]:
        keeps = self._keeps and self.path
        return read_pictures(sorted(Path(keeps).glob("*.png"))) if keeps else {}


def figures_html(pictures: Mapping[str, Picture]) -> str:
    return "".join(
        f'<p><img style="max-width:100%" alt="{html.escape(name)}" '
        f'src="data:image/png;base64,{base64.b64encode(picture.png).decode()}"></p>'
        for name, picture in pictures.items()
    )


class Report:
    """A command's answer. It prints as the command does, with its pictures in a notebook."""

    def __init__(
        self, json_text: str, text: str, pictures: Mapping[str, Picture] | None = None
    ) -> None:
        self._json = json_text
        self._text = text
        self._pictures = dict(pictures or {})

    @property
    def pictures(self) -> dict[str, Picture]:
        """By name."""
        return self._pictures

    @property
    def passed(self) -> bool:
        """Whether the command would exit with 0."""
        return bool(self.to_dict().get("passed", True))

    def to_dict(self) -> dict[str, Any]:
        """What the command prints with `--json`."""
        answer: dict[str, Any] = json.loads(self._json)
        return answer

    def __bool__(self) -> bool:
        # Or `assert cullcheck.run(...)` would hold for a run that failed.
        return self.passed

    def __repr__(self) -> str:
        return self._text.rstrip("\n")

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(self._text)}</pre>{figures_html(self.pictures)}"
