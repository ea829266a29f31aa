"""Checking a frame captured from an engine."""

from pathlib import Path

from . import _core
from ._calls import Progress, StrPath, encoded, long_call
from ._explain import question
from ._report import PictureFolder, Report, read_pictures


class AuditResult(Report):
    """What `audit` found. It is false if anything is wrong, or the conventions are in doubt."""

    @property
    def unjustified(self) -> list[str]:
        """The objects that were culled though their bounds show. Their meshes may not."""
        return list(self.to_dict()["unjustified"])

    @property
    def missed(self) -> list[str]:
        """The objects that were drawn though their bounds are hidden."""
        return list(self.to_dict()["missed"])


class BoundExplanation(Report):
    """One captured bound against the captured depth."""

    @property
    def passed(self) -> bool:
        """Whether it is no unjustified cull."""
        return bool(self.to_dict()["judgement"] != "unjustified")


def audit(
    capture: StrPath,
    *,
    tolerance: float | None = None,
    out: StrPath | None = None,
    pictures: bool | None = None,
    threads: int | None = None,
    progress: Progress = True,
) -> AuditResult:
    """Test every bound of a capture against its depth, pixel by pixel.

    Args:
        capture: A `capture.toml`, or its folder.
        tolerance: Depths this share of the distance apart are a tie. Default: 0.0001.
        out: A folder for `audit.json` and pictures.

    The other arguments are those of `run`.
    """
    with long_call(progress, threads) as call, PictureFolder(out, pictures) as folder:
        json_text, text = _core.audit(Path(capture), tolerance, encoded(folder.path), call)
        return AuditResult(json_text, text, folder.read())


def explain_capture(
    capture: StrPath,
    object: int | str | None = None,
    *,
    pixel: tuple[int, int] | None = None,
    tolerance: float | None = None,
    out: StrPath | None = None,
    threads: int | None = None,
) -> BoundExplanation:
    """Show how one bound fares: that of an object's name or index, or the one at a pixel."""
    with long_call(False, threads) as call, question(out, 0, object, pixel) as asked:
        json_text, text, files = _core.explain_capture(Path(capture), tolerance, asked, call)
        return BoundExplanation(json_text, text, read_pictures(files))
