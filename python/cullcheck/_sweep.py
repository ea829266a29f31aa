"""Searching settings."""

import contextlib
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from . import _core
from ._calls import Progress, StrPath, encoded, long_call
from ._camera import FULL_HD, CameraPath, Size
from ._executors import complete, on_disk, stored
from ._job import JobRequest, Options, PathLike
from ._recipe import Recipe, RecipeLike, SettingValue, setting_text
from ._report import Picture, Report
from ._scene import SceneLike, as_scene

if TYPE_CHECKING:
    import pandas


class SweepResult(Report):
    """What `sweep` found. It is true if any recipe is safe and within the budgets."""

    def __init__(self, json_text: str, text: str, plot: bytes, best_toml: str) -> None:
        super().__init__(json_text, text, {"front": Picture(plot)})
        self.best: Recipe | None = Recipe.from_toml(best_toml) if best_toml else None
        """The most efficient on the front."""

    @property
    def passed(self) -> bool:
        return self.best is not None

    @property
    def front(self) -> list[dict[str, Any]]:
        """The safe recipes that no other beats in both efficiency and cost, best first."""
        answer = self.to_dict()
        return [answer["recipes"][index] for index in answer["front"]]

    def to_pandas(self) -> "pandas.DataFrame":
        """A row for each recipe tried, with its swept settings as text, its `fate` and figures."""
        import pandas

        return pandas.DataFrame(
            dict(assignment.split("=", 1) for assignment in entry.pop("set")) | entry
            for entry in self.to_dict()["recipes"]
        )


def _axis(key: str, values: str | Iterable[SettingValue]) -> str:
    if not isinstance(values, Iterable):
        raise TypeError(f"the grid needs a list of values for {key}, not {values!r}")
    return f"{key}={values if isinstance(values, str) else ','.join(map(setting_text, values))}"


def _budget(most: float | None, name: str) -> int | None:
    if isinstance(most, str):
        raise TypeError(f"{name} is a number, not {most!r}")
    if most is not None and not 0 <= most < 2**63:
        raise _core.InputError(f"{name} cannot be {most}")
    return None if most is None else int(most)


def sweep(
    scenes: SceneLike | Sequence[SceneLike],
    grid: Mapping[str, str | Iterable[SettingValue]],
    path: PathLike | Sequence[PathLike | None] | None = None,
    recipes: RecipeLike | Sequence[RecipeLike] | None = None,
    size: Size = FULL_HD,
    frames: int | None = None,
    *,
    max_pops: int | None = None,
    max_pop_pixels: int | None = None,
    max_bytes: int | None = None,
    out: StrPath | None = None,
    executor: Executor | None = None,
    threads: int | None = None,
    progress: Progress = True,
    **options: Unpack[Options],
) -> SweepResult:
    """Try every combination of settings, and find the safe front of efficiency against cost.

    Args:
        scenes: One or a list.
        grid: The values to try for each setting: `{"mip.fit": [2, 3, 4]}`, or a text as `--grid`
            takes it, such as `"2..8"` or `"*"`.
        path: As for `run`; with a list of scenes, a list with one (or None) for each.
        recipes: The recipes to start from. Default: `two-phase`.
        max_pops: Allow this many pops. Default: none.
        max_pop_pixels: Allow only pops up to this size; any number, unless `max_pops` is given.
        max_bytes: The memory budget of one view's pyramid.
        out: A folder for `best.toml`, `front.png` and `sweep.json`. An interrupted sweep resumes
            from the journal that it keeps there.
        executor: Runs the tasks, such as a process pool or Dask's `client.get_executor()`. Its
            workers must see the input files, and `out` if any input is not a file.
        threads: For each task. Default: all.

    The other arguments are those of `run`.
    """
    if not isinstance(grid, Mapping):
        raise TypeError(f"grid is a dictionary such as {{'mip.fit': [2, 3, 4]}}, not {grid!r}")
    axes = [_axis(key, values) for key, values in grid.items()]
    budgets = (
        _budget(max_pops, "max_pops"),
        _budget(max_pop_pixels, "max_pop_pixels"),
        _budget(max_bytes, "max_bytes"),
    )
    pairs = _paired(scenes, path)
    with contextlib.ExitStack() as stack:
        jobs = []
        for scene, its_path in pairs:
            request = JobRequest.of(its_path, recipes, size, frames, options)
            loaded = as_scene(scene)
            if executor is not None:
                folder = Path(out or stack.enter_context(tempfile.TemporaryDirectory()))
                loaded = on_disk(loaded, folder)
                if isinstance(request.path, CameraPath):
                    request.path = stored(folder, ".csv", request.path.save)
            with long_call(False, threads) as call:
                jobs.append(request.open(loaded, call))
        job = _core.Sweep(jobs, axes, *budgets, encoded(out))
        complete(job, executor, threads, progress)
        return SweepResult(*job.finish(encoded(out)))


def _paired(scenes: Any, paths: Any) -> list[tuple[SceneLike, PathLike | None]]:
    if not isinstance(scenes, list | tuple):
        return [(scenes, paths)]
    if not isinstance(paths, list | tuple):
        paths = [None] * len(scenes) if paths is None else [paths]
    if len(paths) != len(scenes):
        raise _core.InputError(f"give each of the {len(scenes)} scenes a path, not {len(paths)}")
    return list(zip(scenes, paths, strict=True))
