"""The host code of a whole shader, which a recipe names as `shader.callback`."""

import contextlib
import runpy
import sys
import traceback
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core


class Records:
    """A buffer, or the push constants, with each field as a NumPy view laid out by reflection.

    A field is named by its path, such as `"meshes.lods.indexCount"`, or by an end of it that no
    other has. Its axes are the arrays that hold it, then a vector's components, or a matrix's rows
    and columns however the shader stores them.
    """

    def __init__(self, handle: _core.ShaderBlock) -> None:
        self._handle = handle

    def __getitem__(self, field: str) -> NDArray[Any]:
        return self._handle.field(field)

    def __setitem__(self, field: str, value: ArrayLike) -> None:
        numbers = self[field]
        if numbers.dtype.kind != "f" and np.any(np.mod(value, 1) != 0):
            raise TypeError(f"{field} holds whole numbers")
        numbers[...] = value

    def keys(self) -> list[str]:
        """The paths of the fields."""
        return self._handle.paths()

    def __repr__(self) -> str:
        fields = (f"{path}: {self[path].dtype}{list(self[path].shape)}" for path in self.keys())
        return f"<cullcheck.Records {', '.join(fields)}>"


class ShaderCall:
    """What a callback gets for one phase. It fills buffers, calls `run`, and reads the verdicts.

    The world is relative to the eye, and matrices follow the conventions that the recipe states.
    A callback returns the items to draw: a boolean for each, or their ids. While reducing there are
    no items, and it returns nothing.

    The camera is in `view`, `projection`, `view_projection`, `viewport`, `near`, `far` and
    `is_orthographic`; the pyramid in `pyramid_size`, `level_count` and `uv_scale`; and the step in
    `phase`, `is_first`, `target_size` and `target_level`.
    """

    phase: Literal["early", "test", "reduce"]
    is_first: bool
    """Whether the persistent buffers are new, as they are at the start and after a cut."""
    view: NDArray[np.float64]
    projection: NDArray[np.float64]
    view_projection: NDArray[np.float64]
    viewport: tuple[int, int]
    near: float
    far: float
    """Infinite if there is no far plane."""
    is_orthographic: bool
    pyramid_size: tuple[int, int]
    """While reducing, the pyramid is the level before, or the depth."""
    level_count: int
    uv_scale: tuple[float, float]
    """The share of the pyramid that the viewport fills."""
    target_size: tuple[int, int]
    """Of the level being made."""
    target_level: int
    _bounds: NDArray[np.float32]

    def __init__(self, handle: _core.ShaderCall) -> None:
        self._handle = handle
        vars(self).update(handle.inputs())

    @property
    def count(self) -> int:
        """Of items. Their ids stay the same for as long as persistent buffers last."""
        return len(self._bounds)

    @property
    def centers(self) -> NDArray[np.float32]:
        """Of each item's bound: (count, 3)."""
        return self._bounds[:, 0, :3]

    @property
    def radii(self) -> NDArray[np.float32]:
        return self._bounds[:, 0, 3]

    @property
    def half_axes(self) -> NDArray[np.float32]:
        """The three half axes of each box: (count, axis, xyz)."""
        return self._bounds[:, 1:, :3]

    def buffer(self, name: str, length: int | None = None) -> Records:
        """A block by its name in the shader, or `"push"`. Unless persistent, it starts as zeros.

        Args:
            name: A later pass of the phase has its push constants as `"push2"`, and so on.
            length: Of the array that has no size. Default: as it is, or else `count`.
        """
        return Records(self._handle.block(name, length))

    def run(self) -> None:
        """Dispatch the passes of this phase. The buffers then hold what they wrote."""
        self._handle.run()


@contextlib.contextmanager
def _blaming(file: Path) -> Iterator[None]:
    """A slip in the user's file is bad input, and is told with its line."""
    try:
        yield
    except _core.BackendError:
        raise
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {frame.lineno}" for frame in frames if frame.filename == str(file)]
        kind = "" if isinstance(error, _core.InputError) else f"{type(error).__name__}: "
        raise _core.InputError(f"{file}{''.join(lines[-1:])}: {kind}{error}") from error


def _load_callback(file: Path, name: str) -> Callable[[_core.ShaderCall], ArrayLike | None]:
    # As for a script, the modules beside it can be imported.
    folder = str(file.absolute().parent)
    sys.path.insert(0, folder)
    try:
        with _blaming(file):
            function = runpy.run_path(str(file)).get(name)
    finally:
        sys.path.remove(folder)
    if not callable(function):
        raise _core.InputError(f"{file} defines no function '{name}'")

    def call(handle: _core.ShaderCall) -> ArrayLike | None:
        with _blaming(file):
            drawn = function(ShaderCall(handle))
            if (
                drawn is not None
                and np.size(drawn) > 0
                and np.asarray(drawn).dtype.kind not in "biu"
            ):
                raise TypeError(f"{name} must return booleans or ids")
            return None if drawn is None else np.asarray(drawn)

    return call


_core.set_callback_loader(_load_callback)
