"""The result of a run."""

import dataclasses
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from . import _core
from ._calls import Progress, StrPath, long_call
from ._camera import one_of
from ._explain import Explanation, ask, question
from ._job import JobRequest
from ._report import Picture, Report, figures_html
from ._scene import Scene

if TYPE_CHECKING:
    import pandas

_MOST_SHOWN = 3
_POP_COLUMNS = (
    "recipe",
    "frame",
    "view",
    "object",
    "name",
    "pixels",
    "cause",
    "first_frame",
    "frames",
)


@dataclass(frozen=True)
class Replayable:
    """What it takes to run the same job again."""

    scene: Scene
    request: JobRequest
    threads: int | None


class Result(Report):
    """What `run` found. It is true if the run passed, and `result[name]` is one recipe's figures.

    It prints as the command does, and shows a table and pictures in a notebook.
    """

    def __init__(
        self,
        json_text: str,
        text: str,
        pictures: dict[str, Picture],
        job: Replayable | None = None,
        rows: dict[str, Any] | None = None,
    ) -> None:
        super().__init__(json_text, text, pictures)
        self._job = job
        self._rows = rows

    @property
    def recipes(self) -> list[dict[str, Any]]:
        """Each recipe's figures, as in the JSON result."""
        return list(self.to_dict()["recipes"])

    @property
    def pops(self) -> list[dict[str, Any]]:
        """The worst hundred of each recipe's false culls; consecutive frames count as one."""
        return [
            {"recipe": recipe["name"], **pop}
            for recipe in self.recipes
            for pop in recipe["pops"]["worst"]
        ]

    def __getitem__(self, recipe: str | int) -> dict[str, Any]:
        return self.recipes[self._index_of(recipe)]

    def __contains__(self, recipe: object) -> bool:
        return any(recipe in (figures["name"], figures) for figures in self.recipes)

    def _index_of(self, recipe: str | int) -> int:
        names = [figures["name"] for figures in self.recipes]
        if not isinstance(recipe, str):
            return range(len(names))[recipe]
        if recipe not in names:
            raise KeyError(f"there is no recipe {recipe!r} in this result, only {', '.join(names)}")
        return names.index(recipe)

    def to_pandas(self, what: Literal["recipes", "pops", "rows"] = "recipes") -> "pandas.DataFrame":
        """Return a row for each recipe, for each of `pops`, or for each recipe, frame and object.

        The last has the columns of `--table`, and needs `run(..., rows=True)`.
        """
        import pandas

        if one_of(what, "what", "recipes", "pops", "rows") == "rows":
            return self._row_frame()
        if what == "pops":
            return pandas.DataFrame(self.pops, columns=None if self.pops else list(_POP_COLUMNS))
        return pandas.DataFrame(map(_flat_figures, self.recipes)).set_index("name")

    def _row_frame(self) -> "pandas.DataFrame":
        import pandas

        if self._rows is None or self._job is None:
            raise _core.InputError("the rows were not kept; call run(..., rows=True)")
        frame = pandas.DataFrame(
            {
                name: pandas.Categorical.from_codes(column[1], column[0])
                if isinstance(column, tuple)
                else column
                for name, column in self._rows.items()
            }
        )
        names = pandas.Categorical(np.array(self._job.scene.names, object))
        frame.insert(4, "name", pandas.Series(names.take(self._rows["object"])))
        return frame

    def explain(
        self,
        frame: int | None = None,
        object: int | str | None = None,
        *,
        pixel: tuple[int, int] | None = None,
        recipe: str | int | None = None,
        view: str | None = None,
        cluster: int | None = None,
        out: StrPath | None = None,
        progress: Progress = True,
    ) -> Explanation:
        """Tell one decision of this run step by step; without a frame, its worst false cull.

        It replays the frames up to there, and so calls a Python culler again from frame 0.
        `recipe` is a name or an index; by default all are explained. The other arguments are those
        of `cullcheck.explain`.
        """
        if self._job is None:
            raise _core.InputError("a stored result has no scene; use cullcheck.explain")
        if frame is None:
            pops = [p for p in self.pops if recipe is None or p["recipe"] == self[recipe]["name"]]
            if object is not None or pixel is not None or not pops:
                raise _core.InputError("say which frame to explain; only a false cull needs none")
            worst = max(pops, key=lambda pop: pop["pixels"])
            frame, object, recipe = worst["frame"], worst["object"], worst["recipe"]
            view, cluster = worst["view"] or None, worst.get("cluster")
        request = self._job.request
        if recipe is not None:
            request = request.only(self._index_of(recipe))
        with (
            long_call(progress, self._job.threads) as call,
            question(out, frame, object, pixel, view, cluster) as asked,
        ):
            job = dataclasses.replace(request, gates={}).open(self._job.scene, call)
            return ask(job, asked, call)

    def __getstate__(self) -> dict[str, Any]:
        """A pickled result is a stored one: it keeps its figures and pictures, not its scene."""
        return vars(self) | {"_job": None, "_rows": None}

    def _repr_html_(self) -> str:
        shown = [name for name in self.pictures if name.endswith(".false-cull-1")]
        shown = shown or [name for name in self.pictures if name.endswith(".boxes")][:1]
        figures = figures_html({name: self.pictures[name] for name in shown[:_MOST_SHOWN]})
        return _core.result_fragment(self._json) + figures


def _flat_figures(recipe: dict[str, Any]) -> dict[str, Any]:
    plain = {key: value for key, value in recipe.items() if not isinstance(value, dict | list)}
    pops = recipe["pops"]
    return {**plain, "pops": pops["count"], "longest_pop": pops["longest_frames"], **recipe["work"]}


def load_result(file: StrPath) -> Result:
    """Open a `result.json`, or the folder that holds it. A newer format is refused."""
    path = Path(file)
    if path.is_dir():
        path /= "result.json"
    json_text = _core.read_result(path)
    return Result(json_text, _core.result_summary(json_text), {})
