from pathlib import Path

import pytest

import cullcheck

CASES = Path(__file__).parents[1] / "golden" / "cases"
USER_TEST = """
import pytest
from small_scenes import SIZE, STILL, wall_scene

@pytest.mark.parametrize("label", ["</script><b>", "=1+1"])
def test_walls(cullcheck_golden, label):
    cullcheck_golden.check(wall_scene(), STILL, size=SIZE, settings={settings})
"""


@pytest.mark.parametrize("backend", ["cpu", "vulkan"])
def test_the_projects_goldens_hold(backend, tmp_path, command):
    report = cullcheck.golden.check(CASES, backend=backend, out=tmp_path)
    assert report.passed, report
    assert report.to_dict() == command("golden", "check", CASES, "--out", tmp_path)


def test_the_fixture_and_cases_can_share_a_folder(pytester):
    pytester.makepyfile(test_user=USER_TEST.format(settings={}))
    plugin = ("-p", "cullcheck.pytest_plugin")
    pytester.runpytest_inprocess(*plugin, "--cullcheck-accept").assert_outcomes(passed=2)
    folder = pytester.path / "goldens"
    (folder / "street.toml").write_text("scene = 'city'\nframes = 2\nsize = '64x36'")
    cullcheck.golden.accept(folder)
    assert cullcheck.golden.check(folder)
    pytester.runpytest_inprocess(*plugin).assert_outcomes(passed=2)


def test_the_fixture_fails_until_accepted_and_again_on_a_change(pytester):
    def run(settings, *options):
        pytester.makepyfile(test_user=USER_TEST.format(settings=settings))
        return pytester.runpytest_inprocess("-p", "cullcheck.pytest_plugin", *options)

    def stored():
        return {file: file.read_bytes() for file in (pytester.path / "goldens").rglob("*.*")}

    run({}).assert_outcomes(failed=2)
    assert stored() == {}
    run({}, "--cullcheck-accept").assert_outcomes(passed=2)
    accepted = stored()
    assert [file.parent.name for file in accepted] == ["test_user"] * 2
    run({}).assert_outcomes(passed=2)
    changed = run({"pyramid.reduction": "nearest", "pyramid.storage": "f16"})
    changed.assert_outcomes(failed=2)
    changed.stdout.fnmatch_lines(["*--cullcheck-accept*"])
    assert stored() == accepted
    pictures = {file.name for file in (pytester.path / "out").rglob("*.png")}
    assert pictures >= {f"pyramid-{kind}.png" for kind in ("expected", "actual", "difference")}
