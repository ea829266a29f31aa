"""The main job."""

from typing import Unpack

from ._calls import Progress, StrPath, encoded, long_call
from ._camera import FULL_HD, Camera, Size
from ._job import JobRequest, Options, PathLike, Recipes
from ._report import PictureFolder
from ._result import Replayable, Result
from ._scene import SceneLike, as_scene


def run(
    scene: SceneLike,
    path: PathLike | None = None,
    recipes: Recipes | None = None,
    size: Size = FULL_HD,
    frames: int | None = None,
    *,
    min_efficiency: float | None = None,
    baseline: StrPath | None = None,
    write_baseline: StrPath | None = None,
    out: StrPath | None = None,
    table: StrPath | None = None,
    cluster_table: StrPath | None = None,
    capture: StrPath | None = None,
    capture_as: str = "",
    rows: bool = False,
    pictures: bool | None = None,
    threads: int | None = None,
    progress: Progress = True,
    **options: Unpack[Options],
) -> Result:
    """Validate one or more recipes along a camera path.

    Culling that fails is no exception: look at `result.passed`, or `assert result`.

    Args:
        scene: A `Scene`, a file, or a generated scene's name.
        path: A CSV file, a `CameraPath`, or an (N, 7) array of time, eye and target. Default: the
            scene's own walk or camera, or else an automatic walk.
        recipes: One or a list: names, TOML files, `Recipe`s, or functions that take a `Frame` and
            return the items to draw. Default: `two-phase`.
        size: The viewport's (width, height).
        frames: Resample the path evenly to this many frames.
        min_efficiency: Also fail below this share.
        baseline: A file of accepted false culls; only new, larger or longer ones fail.
        write_baseline: Store this run's false culls as such a file.
        out: A folder for `result.json`, `report.html`, `junit.xml` and pictures.
        table: A CSV file with a row for each recipe, frame and object.
        cluster_table: The same for each cluster.
        capture: A folder to write each judged frame to, for `audit`.
        capture_as: Their format and conventions, such as `"dds,d24s8,standard"`.
        rows: Keep the table in memory, for `result.to_pandas("rows")`. A row takes 44 bytes.
        pictures: Keep pictures in `result.pictures`. Default: in a notebook.
        threads: Default: all.
        progress: Whether a long run shows its progress on stderr, or a function to call with
            (done, total). An exception from it ends the run.
        **options: `settings`, `fps`, `range`, `msaa`, `jitter`, `render_scale`, `up`, `unit`,
            `roles`, `verdicts`, `truth`, `backend` and `device`; see `Options`.

    Raises:
        InputError: An input is wrong, or no object was ever in view.
        BackendError: The machine could not do the job.
    """
    request = JobRequest.of(path, recipes, size, frames, options)
    request.gates = {
        "min_efficiency": None if min_efficiency is None else float(min_efficiency),
        "baseline": encoded(baseline),
        "write_baseline": encoded(write_baseline),
    }
    with long_call(progress, threads) as call, PictureFolder(out, pictures) as folder:
        loaded = as_scene(scene)
        outputs = {
            "program": request.program(loaded),
            "out": encoded(folder.path),
            "table": encoded(table),
            "cluster_table": encoded(cluster_table),
            "capture": encoded(capture),
            "capture_as": str(capture_as),
            "rows": bool(rows),
        }
        answer = request.open(loaded, call).run(outputs, call)
        kept = folder.read()
    job = Replayable(loaded, request, threads)
    return Result(answer["json"], answer["text"], kept, job, answer["rows"])


def cameras(
    scene: SceneLike,
    path: PathLike | None = None,
    size: Size = FULL_HD,
    frames: int | None = None,
    **options: Unpack[Options],
) -> list[Camera]:
    """The cameras that `run` would use with these arguments: one for each view of each frame."""
    with long_call(False, None) as call:
        job = JobRequest.of(path, None, size, frames, options).open(as_scene(scene), call)
    return [Camera._of(handle) for handle in job.cameras()]
