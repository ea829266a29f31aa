"""Golden-image regression: ids, depth, pyramid and verdicts, bit for bit.

In pytest, use the `cullcheck_golden` fixture instead.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from . import _core
from ._calls import Progress, StrPath, long_call
from ._camera import one_of
from ._report import Picture, Report

__all__ = ["accept", "check"]


def _report(json_text: str, text: str, files: list[Path]) -> Report:
    pictures = {f"{file.parent.name}/{file.stem}": Picture(file.read_bytes()) for file in files}
    return Report(json_text, text, pictures)


def _run_folder(
    accepts: bool,
    folder: StrPath,
    cases: str | Sequence[str],
    out: StrPath,
    backend: str,
    device: str | int,
    call: _core.LongCall,
) -> Report:
    names = [cases] if isinstance(cases, str) else list(cases)
    on_vulkan = one_of(backend, "backend", "cpu", "vulkan") == "vulkan"
    return _report(
        *_core.golden_folder(accepts, Path(folder), names, Path(out), on_vulkan, str(device), call)
    )


def check(
    folder: StrPath,
    cases: str | Sequence[str] = (),
    *,
    out: StrPath = "out/golden",
    backend: Literal["cpu", "vulkan"] = "cpu",
    device: str | int = "",
    threads: int | None = None,
    progress: Progress = True,
) -> Report:
    """Compare each case in a folder with its golden. A missing golden fails.

    Args:
        folder: Holds the cases, each a TOML file. Nothing is written there.
        cases: Their names. Default: all.
        out: Gets the expected, actual and difference pictures of failures.

    The other arguments are those of `cullcheck.run`.
    """
    with long_call(progress, threads) as call:
        return _run_folder(False, folder, cases, out, backend, device, call)


def accept(
    folder: StrPath,
    cases: str | Sequence[str] = (),
    *,
    out: StrPath = "out/golden",
    backend: Literal["cpu", "vulkan"] = "cpu",
    device: str | int = "",
    threads: int | None = None,
    progress: Progress = True,
) -> Report:
    """Make today's results the goldens, and remove those that have no case. See `check`."""
    with long_call(progress, threads) as call:
        return _run_folder(True, folder, cases, out, backend, device, call)
