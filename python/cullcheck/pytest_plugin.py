"""The `cullcheck_golden` fixture. pytest loads it wherever the package is installed."""

import hashlib
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, Unpack

import pytest

from . import _core, golden
from ._calls import StrPath, long_call
from ._camera import FULL_HD, Size
from ._job import JobRequest, Options, PathLike, Recipes
from ._report import Report
from ._scene import SceneLike, as_scene

_LONGEST_STEM = 100


def _file_stem(name: str) -> str:
    """Different for different names, also where the file system ignores letter case."""
    plain = re.sub(r"[^A-Za-z0-9_]+", "-", name).strip("-")[:_LONGEST_STEM]
    if plain and plain == name.lower():
        return plain
    return f"{plain}-{hashlib.sha256(name.encode(errors='replace')).hexdigest()[:8]}"


class Golden:
    """Checks goldens, or under `pytest --cullcheck-accept` writes them."""

    def __init__(self, request: pytest.FixtureRequest) -> None:
        config = request.config
        self._accepts: bool = config.getoption("cullcheck_accept")
        self._test = request.node.nodeid.partition("::")[2]
        self._tests = request.path.parent
        self._goldens = self._tests / "goldens" / request.path.stem
        out = config.getoption("cullcheck_out") or config.rootpath / "out" / "golden"
        self._out = Path(out) / _file_stem(request.node.nodeid)
        self._stems: set[str] = set()

    def check(
        self,
        scene: SceneLike,
        path: PathLike | None = None,
        recipes: Recipes | None = None,
        size: Size = FULL_HD,
        frames: int | None = None,
        *,
        name: str | None = None,
        **options: Unpack[Options],
    ) -> None:
        """Fail the test unless this run matches `goldens/TEST_FILE/TEST_NAME.pytest.golden`.

        `name` replaces the test's name: to check several runs in one test, or to hold several
        tests, such as one for each backend, to one golden. The rest is as for `cullcheck.run`.
        """
        __tracebackhide__ = True
        stem = _file_stem(name or self._test)
        if name is None and stem in self._stems:
            raise _core.InputError("a test that checks several runs must give each a name")
        self._stems.add(stem)
        with long_call(False, None) as call:
            job = JobRequest.of(path, recipes, size, frames, options).open(as_scene(scene), call)
            file = self._goldens / f"{stem}.pytest.golden"
            answer = _core.golden_case(self._accepts, job, file, self._out / stem, call)
        _require(golden._report(*answer))

    def check_folder(
        self,
        folder: StrPath,
        cases: str | Sequence[str] = (),
        *,
        backend: Literal["cpu", "vulkan"] = "cpu",
        device: str | int = "",
    ) -> None:
        """The same for a folder of TOML cases, found from the test's file."""
        __tracebackhide__ = True
        act = golden.accept if self._accepts else golden.check
        found = self._tests / folder
        _require(act(found, cases, out=self._out, backend=backend, device=device, progress=False))


def _require(report: Report) -> None:
    __tracebackhide__ = True
    if not report.passed:
        pytest.fail(f"{report}\nIf this is intended, run pytest with --cullcheck-accept.")


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("cullcheck")
    group.addoption(
        "--cullcheck-accept", action="store_true", help="make today's results the goldens"
    )
    group.addoption(
        "--cullcheck-out", metavar="DIR", help="for the pictures of failures; out/golden by default"
    )


@pytest.fixture
def cullcheck_golden(request: pytest.FixtureRequest) -> Golden:
    """Golden-image checks of culling: `cullcheck_golden.check(scene, path, size=...)`."""
    return Golden(request)
