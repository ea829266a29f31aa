import multiprocessing
import os
import signal
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor

import pytest
from distributed import Client, LocalCluster
from small_scenes import SIZE, STILL

import cullcheck

GRID = {"mip.fit": [2, 4], "mip.offset": [-1, 0], "pyramid.shift": "0..2"}
SMALL = {"size": (96, 54), "frames": 4}


@pytest.fixture(scope="module")
def expected(city):
    return cullcheck.sweep(city, GRID, **SMALL)


class Counting(ThreadPoolExecutor):
    submitted = 0

    def submit(self, *arguments):
        self.submitted += 1
        return super().submit(*arguments)


def test_a_sweep_is_the_commands(expected, command, tmp_path):
    grid = ("--grid", "mip.fit=2,4", "--grid", "mip.offset=-1,0", "--grid", "pyramid.shift=0..2")
    small = ("--size", "96x54", "--frames", 4, "--out", tmp_path)
    assert expected.to_dict() == command("sweep", "city", *grid, *small)
    assert expected.best == cullcheck.Recipe(tmp_path / "best.toml")
    table = expected.to_pandas()
    assert len(table) == 12
    assert set(table.query("fate == 'front'")["mip.offset"]) == {"0"}


def test_the_best_recipe_runs_as_the_sweep_says(expected, city):
    figures = cullcheck.run(city, recipes=expected.best, **SMALL)[0]
    assert (figures["passed"], figures["efficiency"]) == (True, expected.front[0]["efficiency"])


def test_forked_workers_give_the_same_result(expected, city):
    with ProcessPoolExecutor(2, multiprocessing.get_context("fork")) as pool:
        assert cullcheck.sweep(city, GRID, executor=pool, **SMALL).to_dict() == expected.to_dict()


def test_arrays_reach_other_processes(walls):
    job = {"grid": {"pyramid.shift": [0, 1]}, "path": STILL, "size": SIZE, "threads": 1}
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        spread = cullcheck.sweep(walls, executor=pool, **job)
    assert spread.front == cullcheck.sweep(walls, **job).front != []


def test_an_interrupted_sweep_resumes(expected, city, tmp_path):
    def interrupt(done, total):
        raise KeyboardInterrupt

    with Counting(2) as whole, Counting(1) as first, Counting(2) as rest:
        cullcheck.sweep(city, GRID, executor=whole, **SMALL)
        with pytest.raises(KeyboardInterrupt):
            cullcheck.sweep(city, GRID, executor=first, out=tmp_path, progress=interrupt, **SMALL)
        resumed = cullcheck.sweep(city, GRID, executor=rest, out=tmp_path, **SMALL)
    assert rest.submitted == whole.submitted - 1
    assert resumed.to_dict() == expected.to_dict()


def test_a_bake_is_the_same_in_other_processes_and_as_a_command(walls, command, tmp_path):
    (file,) = cullcheck.export(walls, tmp_path / "walls.glb")
    coarse = {"pvs.cell_size": 4}
    with ProcessPoolExecutor(2, multiprocessing.get_context("fork")) as pool:
        spread = cullcheck.bake(walls, tmp_path / "spread.pvs", settings=coarse, executor=pool)
    cullcheck.bake(walls, tmp_path / "here.pvs", settings=coarse)
    told = command("bake", file, "--set", "pvs.cell_size=4", "--out", tmp_path / "command.pvs")
    assert len({baked.read_bytes() for baked in tmp_path.glob("*.pvs")}) == 1
    assert spread.to_dict()["cells"] == told["cells"] > 1
    assert cullcheck.run(walls, STILL, "pvs", SIZE, settings={"pvs.file": tmp_path / "spread.pvs"})


def die_once_then(marker, function, *arguments):
    """The first worker to get here is killed with the task in hand."""
    try:
        os.close(os.open(marker, os.O_CREAT | os.O_EXCL))
    except FileExistsError:
        return function(*arguments)
    os.kill(os.getpid(), signal.SIGKILL)


def test_a_dask_cluster_that_loses_a_worker_gives_the_same_result(expected, city, tmp_path):
    marker = tmp_path / "killed"
    options = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": tmp_path}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster,
        Client(cluster) as client,
    ):
        executor = client.get_executor()
        answered = []

        class KillingMidway(Executor):
            def submit(self, *task):
                return executor.submit(*((die_once_then, marker, *task) if answered else task))

        def workers():
            return set(client.run(os.getpid).values())

        before = workers()
        result = cullcheck.sweep(
            city, GRID, executor=KillingMidway(), progress=lambda *_: answered.append(1), **SMALL
        )
        assert marker.exists()
        assert len(before - workers()) == 1
    assert result.to_dict() == expected.to_dict()


def test_a_workers_error_is_an_ordinary_exception(walls, tmp_path):
    (file,) = cullcheck.export(walls, tmp_path / "walls.glb")
    scene = cullcheck.load(file)
    file.unlink()
    with (
        ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool,
        pytest.raises(cullcheck.InputError, match=r"walls\.glb"),
    ):
        cullcheck.sweep(scene, {"mip.fit": [2, 3]}, STILL, size=SIZE, executor=pool)
