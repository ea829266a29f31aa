"""Cameras and paths from arrays."""

import operator
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._calls import StrPath

Size = tuple[int, int]
FULL_HD: Size = (1920, 1080)
_FRAMES_A_SECOND = 30


def checked_size(size: Size) -> Size:
    """Two plain integers, for the library to check against its limits."""
    if np.shape(size) != (2,):
        raise TypeError(f"a size is (width, height), not {size!r}")
    return whole(size[0], "a width"), whole(size[1], "a height")


def whole(number: int, what: str) -> int:
    """An integer that fits the library's."""
    try:
        value = operator.index(number)
    except TypeError:
        raise TypeError(f"{what} must be an integer, not {number!r}") from None
    if abs(value) >= 2**31:
        raise _core.InputError(f"{what} cannot be {value}")
    return value


def one_of(word: str, what: str, *choices: str) -> str:
    if word not in choices:
        raise _core.InputError(f"{what} is {' or '.join(map(repr, choices))}, not {word!r}")
    return word


def _rows(columns: dict[str, tuple[ArrayLike | None, tuple[int, ...]]]) -> dict[str, Any]:
    """Repeat each value that is given once, to as many rows as the others have."""
    given = {k: (np.asarray(v), cell) for k, (v, cell) in columns.items() if v is not None}
    count = max((len(v) for v, cell in given.values() if v.ndim > len(cell)), default=1)
    rows = {
        name: np.broadcast_to(value, (count, *cell)) if value.shape == cell else value
        for name, (value, cell) in given.items()
    }
    rows.setdefault("time", np.arange(count) / _FRAMES_A_SECOND)
    return rows


class CameraPath:
    """Cameras over time, for the `path` of a run. `len` counts them.

    Each argument holds a row for each of N cameras, or one value for them all.

    Args:
        eye: (N, 3) positions.
        target: (N, 3) points looked at.
        time: (N,) seconds, never falling. They also pose the scene. Default: 30 rows a second.
        up: (N, 3). Default: the run's up axis.
        fov: (N,) vertical degrees. Default: 60.
        ortho_height: (N,) image heights; a camera is orthographic unless this is 0.
        near: (N,). Default: by the scene's scale.
        far: (N,). Default: none.
        cuts: The rows at which the camera jumps, as indices or N booleans.
    """

    def __init__(
        self,
        eye: ArrayLike,
        target: ArrayLike,
        *,
        time: ArrayLike | None = None,
        up: ArrayLike | None = None,
        fov: ArrayLike | None = None,
        ortho_height: ArrayLike | None = None,
        near: ArrayLike | None = None,
        far: ArrayLike | None = None,
        cuts: ArrayLike = (),
    ) -> None:
        points = {"eye": eye, "target": target, "up": up}
        numbers = {"time": time, "fov": fov, "ortho_height": ortho_height, "near": near, "far": far}
        rows = _rows(
            {name: (value, (3,)) for name, value in points.items()}
            | {name: (value, ()) for name, value in numbers.items()}
        )
        columns = {"eye": None, "target": None, "cuts": cuts} | rows
        self._handle = _core.path_from_points(rows["time"], columns)

    @classmethod
    def from_matrices(
        cls,
        view: ArrayLike,
        projection: ArrayLike,
        *,
        time: ArrayLike | None = None,
        cuts: ArrayLike = (),
        clip_y: Literal["up", "down"] = "up",
        clip_z_min: Literal[0, -1] = 0,
        depth_encoding: Literal["standard", "reverse"] | None = None,
    ) -> "CameraPath":
        """Take an engine's own matrices, for `clip = projection @ view @ point`.

        Args:
            view: (N, 4, 4).
            projection: (N, 4, 4).
            time: As for `CameraPath`.
            cuts: As for `CameraPath`.
            clip_y: `down` for Vulkan.
            clip_z_min: -1 for OpenGL.
            depth_encoding: Which way an orthographic camera looks.
        """
        rows = _rows(
            {"view": (view, (4, 4)), "projection": (projection, (4, 4)), "time": (time, ())}
        )
        is_reverse = None
        if depth_encoding is not None:
            is_reverse = (
                one_of(depth_encoding, "depth_encoding", "standard", "reverse") == "reverse"
            )
        path = cls.__new__(cls)
        path._handle = _core.path_from_matrices(
            rows["time"],
            rows.get("view"),
            rows.get("projection"),
            cuts,
            one_of(clip_y, "clip_y", "up", "down") == "down",
            clip_z_min,
            is_reverse,
        )
        return path

    def save(self, file: StrPath) -> None:
        """Write the CSV file that `--path` reads."""
        self._handle.save(Path(file))

    def __len__(self) -> int:
        return self._handle.row_count()

    def __repr__(self) -> str:
        return f"<cullcheck.CameraPath: {len(self):,} cameras>"


class Camera:
    """One view at one time, for the stages. `cameras` gives those of a run.

    The arguments are one row of a `CameraPath`, with the viewport. An orthographic camera needs
    `far`.
    """

    time: float
    """The seconds at which the scene is posed."""
    view: str
    """Its name, where a path has several."""
    size: Size
    msaa: int
    near: float
    far: float
    cut: bool
    """Whether nothing carries over from the frame before."""
    eye: NDArray[np.float64]
    view_projection: NDArray[np.float64]
    """4x4, for `clip = matrix @ point`, with clip +Y up and reverse depth."""

    def __init__(
        self,
        eye: ArrayLike,
        target: ArrayLike,
        *,
        size: Size = FULL_HD,
        msaa: int = 1,
        time: float = 0,
        up: ArrayLike | None = None,
        fov: float = 60,
        ortho_height: float = 0,
        near: float = 0.1,
        far: float | None = None,
    ) -> None:
        path = CameraPath(
            eye, target, time=time, up=up, fov=fov, ortho_height=ortho_height, near=near, far=far
        )
        self._adopt(_only_camera(path, size, msaa))

    @classmethod
    def from_matrices(
        cls,
        view: ArrayLike,
        projection: ArrayLike,
        *,
        size: Size = FULL_HD,
        msaa: int = 1,
        time: float = 0,
        **conventions: Any,
    ) -> "Camera":
        """Take an engine's two 4x4 matrices, with the conventions of `CameraPath.from_matrices`."""
        path = CameraPath.from_matrices(view, projection, time=time, **conventions)
        return cls._of(_only_camera(path, size, msaa))

    @classmethod
    def _of(cls, handle: _core.Camera) -> "Camera":
        camera = cls.__new__(cls)
        camera._adopt(handle)
        return camera

    def _adopt(self, handle: _core.Camera) -> None:
        self._handle: _core.Camera
        parts = handle.describe()
        for array in (parts["eye"], parts["view_projection"]):
            array.setflags(write=False)
        vars(self).update(parts, _handle=handle)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"a camera cannot change; make another with the new {name}")

    def __repr__(self) -> str:
        x, y, z = self.eye
        return f"<cullcheck.Camera at {x:g}, {y:g}, {z:g}: {self.size[0]}x{self.size[1]}>"


def _only_camera(path: CameraPath, size: Size, msaa: int) -> _core.Camera:
    if len(path) != 1:
        raise _core.InputError(f"a Camera is one view, not {len(path)}; use a CameraPath")
    return path._handle.first_camera(checked_size(size), whole(msaa, "msaa"))
