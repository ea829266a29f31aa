"""Progress, threads and file names for calls into the library."""

import contextlib
import os
import sys
import time
from collections.abc import Callable, Iterator

from . import _core

StrPath = str | os.PathLike[str]
Progress = bool | Callable[[int, int], object]

# A forked child has none of OpenMP's threads, and would wait for them for ever.
os.register_at_fork(before=_core.stop_threads)


def encoded(path: StrPath | None) -> bytes:
    """A file name as the library takes it; empty for none."""
    name = b"" if path is None else os.fsencode(path)
    if b"\0" in name:
        raise _core.InputError(f"the file name {path!r} holds a null character")
    return name


class _ProgressLine:
    """Stays silent through a short call, then keeps one line on stderr up to date."""

    def __init__(self) -> None:
        self._rewrites = sys.stderr.isatty() or "ipykernel" in sys.modules
        self._start = time.monotonic()
        self._due = self._start + 1
        self._width = 0

    def __call__(self, done: int, total: int) -> None:
        now = time.monotonic()
        if now < self._due or done == 0:
            return
        self._due = now + (0.2 if self._rewrites else 2)
        left = (now - self._start) * (total - done) / done
        line = f"cullcheck: {done} of {total}, {left:.0f} s left"
        self._width = max(self._width, len(line))
        sys.stderr.write(f"\r{line:{self._width}}" if self._rewrites else f"{line}\n")
        sys.stderr.flush()

    def erase(self) -> None:
        if self._rewrites and self._width:
            sys.stderr.write(f"\r{'':{self._width}}\r")


@contextlib.contextmanager
def reporter(progress: Progress) -> Iterator[Callable[[int, int], object]]:
    """The function to tell of progress: the user's, a line on stderr, or one that does nothing."""
    if callable(progress):
        yield progress
    elif progress:
        line = _ProgressLine()
        try:
            yield line
        finally:
            line.erase()
    else:
        yield lambda done, total: None


@contextlib.contextmanager
def long_call(progress: Progress, threads: int | None) -> Iterator[_core.LongCall]:
    with reporter(progress) as report:
        yield _core.LongCall(report, threads)
