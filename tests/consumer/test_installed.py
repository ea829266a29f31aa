"""`./run release-check` copies this out of the checkout, and runs it on each installation."""

import sys
from importlib import metadata, resources

import cullcheck


def test_it_is_the_installed_and_typed_package():
    assert cullcheck.__file__.startswith(sys.prefix)
    assert cullcheck.__version__ == metadata.version("cullcheck")
    assert all(
        (resources.files("cullcheck") / name).is_file() for name in ("py.typed", "_core.pyi")
    )


def test_the_main_job_runs(tmp_path):
    too_fine = cullcheck.Recipe("two-phase", {"mip.offset": -1}, name="too-fine")
    result = cullcheck.run("city", None, ["two-phase", too_fine], (320, 180), 8, out=tmp_path)
    assert [recipe["passed"] for recipe in result.recipes] == [True, False]
    assert (tmp_path / "report.html").is_file()


def test_pytest_finds_the_fixture(cullcheck_golden):
    assert isinstance(cullcheck_golden, cullcheck.pytest_plugin.Golden)
