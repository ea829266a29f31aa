"""Each stage of culling alone, on arrays.

Images are (height, width), top row first, or (samples, height, width) under MSAA. Arrays that
are returned are views of the library's own memory, which they keep alive.
"""

import enum
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._camera import Camera
from ._recipe import RecipeLike, Settings, as_recipe
from ._scene import SceneLike, as_scene

NO_OBJECT: int = _core.NO_OBJECT
"""The id of a sample where nothing opaque shows."""


class Verdict(enum.IntEnum):
    """The codes that `test_boxes` returns."""

    DRAWN = _core.VERDICT_CODES["drawn"]
    OUTSIDE = _core.VERDICT_CODES["outside"]
    OCCLUDED = _core.VERDICT_CODES["occluded"]
    DROPPED = _core.VERDICT_CODES["dropped"]


class Raster(NamedTuple):
    """What the rasterizer drew."""

    depth: NDArray[np.float32]
    """Reverse depth: 1 at the near plane, 0 for the sky."""
    ids: NDArray[np.uint32]
    """The nearest opaque object, or `NO_OBJECT`."""


class Truth(NamedTuple):
    """What rays saw."""

    ids: NDArray[np.uint32]
    """The nearest opaque object, or `NO_OBJECT`."""
    pixels: NDArray[np.uint32]
    """For each object, the samples that see it. Blended objects count too."""

    @property
    def visible(self) -> NDArray[np.bool_]:
        return self.pixels > 0


class Bounds(NamedTuple):
    """The oriented box of each of N objects."""

    boxes: NDArray[np.float32]
    """(N, 2, 3): the minimum and maximum corner, in the object's own space."""
    transforms: NDArray[np.float64]
    """(N, 3, 4): from there to the world."""
    rendered: NDArray[np.bool_]
    """(N,): false for proxies, hidden nodes and levels of detail that were not chosen."""


class Pyramid:
    """A recipe's depth pyramid, made by `build_pyramid`."""

    def __init__(self, handle: _core.Pyramid) -> None:
        self._handle = handle
        self.levels: tuple[NDArray[np.float32], ...] = tuple(handle.levels())
        """Finest first, read-only, in the recipe's depth encoding."""

    def __repr__(self) -> str:
        height, width = self.levels[0].shape
        return f"<cullcheck.Pyramid: {len(self.levels)} levels from {width}x{height}>"


def _handle_of(camera: Camera) -> _core.Camera:
    if not isinstance(camera, Camera):
        raise TypeError(f"camera must be a cullcheck.Camera, not {type(camera).__name__}")
    return camera._handle


def rasterize(scene: SceneLike, camera: Camera, objects: ArrayLike | None = None) -> Raster:
    """Draw depth and ids: of every object, or of those given as ids or as a boolean for each."""
    return Raster(*_core.rasterize(as_scene(scene)._handle, _handle_of(camera), objects))


def trace(scene: SceneLike, camera: Camera) -> Truth:
    """Trace a ray through every sample."""
    return Truth(*_core.trace(as_scene(scene)._handle, _handle_of(camera)))


def bounds(scene: SceneLike, camera: Camera) -> Bounds:
    """Every object's box as it is posed at the camera's time."""
    return Bounds(*_core.bounds(as_scene(scene)._handle, _handle_of(camera)))


def build_pyramid(
    depth: NDArray[np.float32],
    camera: Camera,
    recipe: RecipeLike = "two-phase",
    settings: Settings | None = None,
) -> Pyramid:
    """Reduce a depth image as the recipe does.

    Args:
        depth: float32 reverse depth at the camera's size. It is read in place unless its rows are
            flipped or not contiguous, and may serve as level 0, so leave it unchanged.
        camera: The camera that it was drawn with.
        recipe: A name, a file or a `Recipe`. `test_boxes` uses it too.
        settings: Overrides.
    """
    return Pyramid(_core.Pyramid(depth, _handle_of(camera), as_recipe(recipe, settings)._handle))


def test_boxes(
    pyramid: Pyramid, boxes: ArrayLike, transforms: ArrayLike | None = None
) -> NDArray[np.uint8]:
    """Test boxes against the frustum and the pyramid, and return a `Verdict` code for each.

    This is one test, without the recipe's schedule and its exemptions by role, material or aspect.
    A recipe that tests spheres gets the sphere around each box.

    Args:
        pyramid: It holds the camera and the recipe.
        boxes: (N, 2, 3) minimum and maximum corners. float32 and float64 are read in place.
        transforms: (N, 4, 4) or (N, 3, 4), if the boxes are not in world space.
    """
    if not isinstance(pyramid, Pyramid):
        raise TypeError(f"pyramid must come from build_pyramid, not be a {type(pyramid).__name__}")
    return pyramid._handle.test_boxes(boxes, transforms)


# Or pytest would collect it from the tests that import it.
vars(test_boxes)["__test__"] = False
