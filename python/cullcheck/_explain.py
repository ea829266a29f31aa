"""One decision, step by step."""

import contextlib
from collections.abc import Iterator
from typing import Any, Unpack

from . import _core
from ._calls import Progress, StrPath, encoded, long_call
from ._camera import FULL_HD, Size, whole
from ._job import JobRequest, Options, PathLike, Recipes
from ._report import PictureFolder, Report, read_pictures
from ._scene import SceneLike, as_scene


class Explanation(Report):
    """Each recipe's decision on one item, with a picture of each."""

    @property
    def decisions(self) -> list[dict[str, Any]]:
        """One for each recipe."""
        return list(self.to_dict()["decisions"])

    @property
    def passed(self) -> bool:
        """Whether no decision is a false cull."""
        return all(decision["lost_pixels"] == 0 for decision in self.decisions)


@contextlib.contextmanager
def question(
    out: StrPath | None,
    frame: int,
    object: int | str | None,
    pixel: tuple[int, int] | None,
    view: str | None = None,
    cluster: int | None = None,
) -> Iterator[dict[str, Any]]:
    """A question as the library takes it, with a folder for its pictures that lasts as long."""
    if pixel is not None and len(pixel) != 2:
        raise TypeError(f"a pixel is (x, y), not {pixel!r}")
    with PictureFolder(out, keeps=True) as folder:
        yield {
            "frame": whole(frame, "frame"),
            "object": None if object is None else str(object),
            "pixel": None if pixel is None else [whole(part, "a pixel") for part in pixel],
            "view": None if view is None else str(view),
            "cluster": None if cluster is None else whole(cluster, "cluster"),
            "folder": encoded(folder.path),
            "keeps_pictures": bool(out),
        }


def ask(job: _core.Job, asked: dict[str, Any], call: _core.LongCall) -> Explanation:
    json_text, text, files = job.explain(asked, call)
    return Explanation(json_text, text, read_pictures(files))


def explain(
    scene: SceneLike,
    path: PathLike | None = None,
    recipes: Recipes | None = None,
    size: Size = FULL_HD,
    frames: int | None = None,
    *,
    frame: int,
    object: int | str | None = None,
    pixel: tuple[int, int] | None = None,
    view: str | None = None,
    cluster: int | None = None,
    out: StrPath | None = None,
    threads: int | None = None,
    progress: Progress = True,
    **options: Unpack[Options],
) -> Explanation:
    """Replay a run up to one frame, and tell one decision step by step.

    `Result.explain` does the same without repeating the run's arguments.

    Args:
        frame: Counted from 0.
        object: Its id or name.
        pixel: Instead of an object, whatever really shows at (x, y).
        view: Which view, if the path has several.
        cluster: Which of the object's clusters. Default: the one that lost or shows the most.
        out: A folder to write the pictures to.

    The other arguments are those of `run`.
    """
    request = JobRequest.of(path, recipes, size, frames, options)
    with (
        long_call(progress, threads) as call,
        question(out, frame, object, pixel, view, cluster) as asked,
    ):
        return ask(request.open(as_scene(scene), call), asked, call)
