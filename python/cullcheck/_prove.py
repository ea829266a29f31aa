"""Showing a recipe safe."""

from typing import Any

from . import _core
from ._calls import Progress, StrPath, encoded, long_call
from ._camera import FULL_HD, Size, checked_size, whole
from ._recipe import RecipeLike, Settings, as_recipe
from ._report import Report


class Proof(Report):
    """What `prove` established, stage by stage."""

    @property
    def findings(self) -> list[dict[str, Any]]:
        """One for each cause of false culls that was found."""
        return list(self.to_dict()["findings"])


def prove(
    recipe: RecipeLike = "two-phase",
    size: Size = FULL_HD,
    *,
    up_to: Size | None = None,
    settings: Settings | None = None,
    msaa: int = 1,
    static: bool = False,
    seed: int = 1,
    device: str = "",
    out: StrPath | None = None,
    threads: int | None = None,
    progress: Progress = True,
) -> Proof:
    """Show a recipe safe at a resolution, or find the smallest scene that breaks it.

    Args:
        recipe: A name, a file or a `Recipe`.
        size: The viewport.
        up_to: Also check every viewport from `size` up to this.
        settings: Overrides.
        msaa: Samples a pixel.
        static: Leave out motion, for a recipe that is late by design.
        seed: Chooses the scenes that are searched.
        device: For a recipe's shaders: the index of a Vulkan device, or part of its name.
        out: A folder for `proof.json`, and a scene and path for each failure.
        threads: As for `run`.
        progress: As for `run`.
    """
    loaded = as_recipe(recipe, settings)
    if whole(seed, "seed") < 0:
        raise _core.InputError(f"seed cannot be {seed}")
    request = {
        "source": loaded._source,
        "overrides": loaded._overrides,
        "sizes": (checked_size(size), checked_size(size if up_to is None else up_to)),
        "msaa": whole(msaa, "msaa"),
        "static": bool(static),
        "seed": seed,
        "device": encoded(device),
        "out": encoded(out),
    }
    with long_call(progress, threads) as call:
        return Proof(*_core.prove(loaded._handle, request, call))
