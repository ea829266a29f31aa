import json
import os
import subprocess

import pytest
from small_scenes import wall_scene

import cullcheck

pytest_plugins = ["pytester"]


@pytest.fixture(scope="session")
def city():
    return cullcheck.load("city")


@pytest.fixture
def walls():
    return wall_scene()


@pytest.fixture(scope="session")
def command():
    """Runs the native command with `--json`, and returns what it prints."""

    def run(*arguments):
        words = [os.environ["CULLCHECK_PROGRAM"], *map(str, arguments), "--json"]
        done = subprocess.run(words, capture_output=True, text=True, check=False)
        assert done.returncode in (0, 1), done.stderr
        return json.loads(done.stdout.replace(os.environ["CULLCHECK_PROGRAM"], "cullcheck"))

    return run
