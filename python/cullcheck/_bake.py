"""Precomputing visibility."""

from concurrent.futures import Executor
from pathlib import Path
from typing import Unpack

from . import _core
from ._calls import Progress, StrPath, encoded, long_call
from ._executors import complete, on_disk
from ._job import JobRequest, Options
from ._recipe import RecipeLike
from ._report import Report
from ._scene import SceneLike, as_scene


def bake(
    scene: SceneLike,
    out: StrPath,
    recipe: RecipeLike = "pvs",
    *,
    executor: Executor | None = None,
    threads: int | None = None,
    progress: Progress = True,
    **options: Unpack[Options],
) -> Report:
    """Work out what each cell of a scene can see, for the setting `pvs.file`.

    Args:
        scene: As for `run`.
        out: A file `NAME.pvs`, or a folder for `SCENE.pvs`. An interrupted bake resumes from the
            journal that it keeps there.
        recipe: The settings to bake with.
        executor: As for `sweep`.
        threads: For each task. Default: all.
        progress: As for `run`.
        **options: `settings`, `unit` and `roles`, as for `run`.
    """
    request = JobRequest.of(recipes=recipe, options=options)
    loaded = as_scene(scene)
    if executor is not None:
        place = Path(out)
        loaded = on_disk(loaded, place.parent if place.suffix == ".pvs" else place)
    with long_call(False, threads) as call:
        job = _core.Bake(request.open(loaded, call), encoded(out))
    complete(job, executor, threads, progress)
    return Report(*job.finish())
