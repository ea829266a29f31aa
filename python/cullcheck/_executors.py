"""Spreading a long job's tasks over an executor. The library splits, journals and merges them."""

import concurrent.futures
import hashlib
import tempfile
from collections.abc import Callable
from pathlib import Path

from . import _core
from ._calls import Progress, long_call, reporter
from ._scene import Scene, export, load


def stored(folder: Path, suffix: str, write: Callable[[Path], object]) -> Path:
    """Write an input for workers, named by its content so that it replaces no other file."""
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        draft = Path(scratch, f"input{suffix}")
        write(draft)
        with draft.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
        return draft.replace(folder.absolute() / f"input-{digest[:12]}{suffix}")


def on_disk(scene: Scene, folder: Path) -> Scene:
    """The scene as workers can open it."""
    return scene if scene.source else load(stored(folder, ".glb", lambda to: export(scene, to)))


def run_task(task: bytes, threads: int | None) -> bytes:
    """What a worker runs."""
    with long_call(False, threads) as call:
        return _core.run_task(task, call)


def _run_round(
    job: _core.SplitJob,
    tasks: list[bytes],
    executor: concurrent.futures.Executor,
    threads: int | None,
    report: Callable[[int, int], object],
) -> None:
    futures: dict[concurrent.futures.Future[bytes], bytes] = {}
    try:
        for task in tasks:
            futures[executor.submit(run_task, task, threads)] = task
        for done, future in enumerate(concurrent.futures.as_completed(futures), 1):
            job.accept(futures[future], future.result())
            report(done, len(tasks))
    finally:
        for future in futures:
            future.cancel()


def complete(
    job: _core.SplitJob,
    executor: concurrent.futures.Executor | None,
    threads: int | None,
    progress: Progress,
) -> None:
    """Run every task that the job's journal has not answered."""
    if executor is None:
        with long_call(progress, threads) as call:
            job.run_locally(call)
        return
    if not isinstance(executor, concurrent.futures.Executor):
        raise TypeError(
            f"executor must be a concurrent.futures.Executor, not {type(executor).__name__}; "
            "a Dask client has one in client.get_executor()"
        )
    with reporter(progress) as report:
        while tasks := job.pending():
            _run_round(job, tasks, executor, threads, report)
