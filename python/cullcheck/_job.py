"""The options that decide a verdict, shared by `run`, `explain`, `sweep` and the rest."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypedDict

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._calls import StrPath, encoded
from ._camera import FULL_HD, CameraPath, Size, checked_size, one_of, whole
from ._culler import Culler, culler_recipe
from ._recipe import Recipe, RecipeLike, Settings, assignments
from ._scene import Scene

PathLike = CameraPath | StrPath | NDArray[Any]
RecipeOrCuller = RecipeLike | Culler
Recipes = RecipeOrCuller | Sequence[RecipeOrCuller]


class Options(TypedDict, total=False):
    """The less common options of a run. Each means what the command's option of that name does."""

    fps: float | None
    range: tuple[int, int]
    """The first and last frame to judge. Earlier ones are still replayed."""
    msaa: int
    jitter: bool
    render_scale: float
    up: Literal["y", "z"]
    unit: Literal["object", "cluster"]
    roles: Mapping[str, str | Sequence[str]]
    """Patterns of node names for each role, such as `{"occluder": "wall_*"}`."""
    settings: Settings
    """Overrides for every recipe, as `--set`."""
    verdicts: StrPath
    truth: Literal["full", "fast"]
    backend: Literal["cpu", "vulkan"]
    device: str | int


def _as_path(path: PathLike | None) -> CameraPath | StrPath | None:
    if isinstance(path, CameraPath | str | os.PathLike | None):
        return path
    rows = np.asarray(path)
    if rows.ndim != 2 or rows.shape[1] != 7:
        raise _core.InputError(
            "a path is a file, a CameraPath, or an array of the shape (N, 7) that holds time, eye "
            f"and target; this has the shape {rows.shape}"
        )
    return CameraPath(rows[:, 1:4], rows[:, 4:7], time=rows[:, 0])


def _listed(recipes: Recipes | None) -> list[RecipeOrCuller]:
    if recipes is None:
        return []
    if isinstance(recipes, str | os.PathLike | Recipe) or callable(recipes):
        return [recipes]
    listed = list(recipes)
    if not listed:
        raise _core.InputError("the list of recipes is empty; leave it out for two-phase")
    return listed


def _role_assignments(roles: Mapping[str, str | Sequence[str]]) -> list[str]:
    return [
        f"{role}={pattern}"
        for role, patterns in roles.items()
        for pattern in ([patterns] if isinstance(patterns, str) else patterns)
    ]


@dataclass
class JobRequest:
    """All of a job but its scene."""

    path: CameraPath | StrPath | None
    recipes: list[RecipeOrCuller]
    size: Size
    frames: int | None
    options: Options
    gates: dict[str, Any] = field(default_factory=dict)
    """What decides between a pass and a failure, besides false culls."""

    @classmethod
    def of(
        cls,
        path: PathLike | None = None,
        recipes: Recipes | None = None,
        size: Size = FULL_HD,
        frames: int | None = None,
        options: Options | None = None,
    ) -> "JobRequest":
        options = options or {}
        if unknown := options.keys() - Options.__optional_keys__:
            known = ", ".join(Options.__annotations__)
            raise TypeError(f"there is no option {min(unknown)!r}; besides those named: {known}")
        if frames is not None and options.get("fps") is not None:
            raise _core.InputError("give frames or fps, not both")
        count = None if frames is None else whole(frames, "frames")
        return cls(_as_path(path), _listed(recipes), checked_size(size), count, options)

    def only(self, index: int) -> "JobRequest":
        """The same with one recipe. Verdicts come after the recipes."""
        options = self.options.copy()
        if index < len(self.recipes):
            options.pop("verdicts", None)
        elif options.get("verdicts"):
            options.pop("settings", None)
        return replace(self, recipes=self.recipes[index : index + 1], options=options)

    def program(self, scene: Scene) -> str:
        """The command that can replay the job; empty if some input is not a file or a name."""
        inputs = [self.path or "", *self.recipes]
        on_disk = scene.source and all(isinstance(given, str | os.PathLike) for given in inputs)
        return "cullcheck" if on_disk else ""

    def _recipe_options(self) -> dict[str, Any]:
        named = {encoded(given) for given in self.recipes if isinstance(given, str | os.PathLike)}
        sources: list[bytes] = []
        own: dict[bytes, _core.Recipe] = {}
        for recipe in self.recipes:
            if isinstance(recipe, Recipe) or callable(recipe):
                made = recipe._handle if isinstance(recipe, Recipe) else culler_recipe(recipe)
                key = made.name().encode()
                while key in named or key in own:
                    key += b"'"
                own[key] = made
                sources.append(key)
            else:
                sources.append(encoded(recipe))
        return {"recipes": sources, "own_recipes": own}

    def core_options(self, scene_name: StrPath) -> dict[str, Any]:
        given = self.options
        frames = given.get("range")
        if frames is not None and (not isinstance(frames, tuple | list) or len(frames) != 2):
            raise TypeError(f"range is (first, last), with both included, not {frames!r}")
        return {
            "scene": encoded(scene_name),
            "path": b"" if isinstance(self.path, CameraPath) else encoded(self.path),
            "frames": self.frames,
            "fps": None if (fps := given.get("fps")) is None else float(fps),
            "range": frames and tuple(whole(frame, "a frame") for frame in frames),
            "width": self.size[0],
            "height": self.size[1],
            "msaa": whole(given.get("msaa", 1), "msaa"),
            "jitter": bool(given.get("jitter")),
            "render_scale": float(given.get("render_scale", 1)),
            "up": one_of(given.get("up", "y"), "up", "y", "z"),
            "unit": one_of(given.get("unit", "object"), "unit", "object", "cluster"),
            "roles": _role_assignments(given.get("roles", {})),
            "overrides": assignments(given.get("settings")),
            "verdicts": encoded(given.get("verdicts")),
            "truth": one_of(given.get("truth", "full"), "truth", "full", "fast"),
            "backend": one_of(given.get("backend", "cpu"), "backend", "cpu", "vulkan"),
            "device": str(given.get("device", "")),
            "min_efficiency": None,
            "baseline": b"",
            "write_baseline": b"",
            **self.gates,
            **self._recipe_options(),
        }

    def open(self, scene: Scene, call: _core.LongCall) -> _core.Job:
        path = self.path._handle if isinstance(self.path, CameraPath) else None
        return _core.Job(self.core_options(scene.source or "arrays"), scene._handle, path, call)
