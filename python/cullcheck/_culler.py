"""A Python function as the culler."""

from collections.abc import Callable
from functools import cached_property

from numpy.typing import ArrayLike

from . import _core
from ._camera import Camera
from ._stages import Bounds, Raster


class Frame:
    """What a culler function gets for one view of one frame. It lasts for that call.

    Items are objects, or their clusters if the run's unit is `cluster`. `len` counts them.
    """

    def __init__(self, handle: _core.Frame) -> None:
        self._handle = handle
        self.index: int = handle.index()
        """Counted from 0."""

    @cached_property
    def camera(self) -> Camera:
        """Keep history by `camera.view`, and drop it when `camera.cut` is set."""
        return Camera._of(self._handle.camera())

    @cached_property
    def bounds(self) -> Bounds:
        return Bounds(*self._handle.bounds())

    def rasterize(self, items: ArrayLike | None = None) -> Raster:
        """Draw depth and ids: of every item, or of those given as ids or as a boolean for each."""
        return Raster(*self._handle.rasterize(items))

    def __len__(self) -> int:
        return self._handle.item_count()


Culler = Callable[[Frame], ArrayLike]
"""Returns the items to draw: a boolean for each, or their ids."""


def culler_recipe(culler: Culler) -> _core.Recipe:
    name = getattr(culler, "__name__", type(culler).__name__)
    return _core.culler_recipe(name.strip("<>"), lambda handle: culler(Frame(handle)))
