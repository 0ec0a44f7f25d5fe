"""One contender, in a process of its own that is stopped whenever it is not its turn.

A contender is a module with `version()` and `ways(job)`. Stopping it keeps its threads, which
spin for a while after each call, from slowing the next contender.
"""

import gc
import importlib
import multiprocessing
import os
import re
import signal
import statistics
import time
from collections.abc import Callable
from itertools import pairwise
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import numpy as np
from job import CHECKED_CALLS, Failure, Job, Way

WARM_UP_SECONDS, SAMPLE_SECONDS = 0.02, 0.04
TUNING = "(OPENBLAS|MKL|G?OMP|KMP|XLA|JAX|ATEN|ONEDNN|DNNL|MALLOC)_.*|(JIT)?BEAM|CPU_COUNT|THREADS"

# Freed memory stays with the process, and large blocks get huge pages as NumPy's arrays do. So a
# peer that must allocate its result or its temporaries pays for no page faults.
WARM_HEAP = ["mmap_max=0", f"trim_threshold={1 << 34}", "arena_max=1", "hugetlb=1"]


def set_environment(threads: int, cache: Path) -> None:
    """For all the workers: the same cores and threads, and none of the user's tuning."""
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:threads])
    for name in list(os.environ):
        if re.fullmatch(TUNING, name):
            del os.environ[name]
    counts = ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"]
    os.environ.update(
        dict.fromkeys(counts, str(threads)),
        GLIBC_TUNABLES=":".join(f"glibc.malloc.{setting}" for setting in WARM_HEAP),
        JAX_PLATFORMS="cpu",
        TORCHINDUCTOR_CACHE_DIR=str(cache / "torch"),
        TORCHINDUCTOR_COMPILE_THREADS="1",
        DEV="CPU",
        CACHEDB=str(cache / f"tinygrad-{threads}.db"),
        PARALLEL="0",
    )


def call_for(seconds: float, call: Callable[[], object]) -> list[float]:
    """The time of each call. There is at least one."""
    marks = [time.perf_counter()]
    while marks[-1] - marks[0] < seconds:
        call()
        marks.append(time.perf_counter())
    return [after - before for before, after in pairwise(marks)]


class Server:
    """What a worker can be asked to do."""

    def __init__(self, module: str) -> None:
        self.module = importlib.import_module(module)
        self.ways: list[Way] = []

    def version(self) -> str:
        return str(self.module.version())

    def call(self, function: str, *arguments: object) -> Any:
        """For a contender that does its own timing."""
        return getattr(self.module, function)(*arguments)

    def costs(self, job: Job) -> dict[str, float]:
        return dict(self.module.costs(job))

    def prepare(self, job: Job) -> list[str]:
        """Builds each way, and saves its results in the job's folder under its number."""
        self.ways = []
        gc.collect()
        for number, way in enumerate(self.module.ways(job)):
            for _ in range(CHECKED_CALLS):
                way.call()
            np.savez(job.folder / f"results{number}.npz", *map(np.asarray, way.results()))
            self.ways.append(way)
        return [way.name for way in self.ways]

    def sample(self, number: int) -> float:
        """The median seconds of a call of that way, once the caches and the threads are warm."""
        call_for(WARM_UP_SECONDS, self.ways[number].call)
        seconds = statistics.median(call_for(SAMPLE_SECONDS, self.ways[number].call))
        if len(self.ways) > 1:
            time.sleep(SAMPLE_SECONDS)  # each way may have spinning threads of its own
        return seconds


def serve(module: str, connection: Connection) -> None:
    for number in signal.SIGINT, signal.SIGHUP:
        signal.signal(number, signal.SIG_IGN)  # the parent ends its workers
    try:
        server = Server(module)
        while True:
            request, arguments = connection.recv()
            connection.send(getattr(server, request)(*arguments))
    except EOFError:
        return
    except Failure as failure:
        connection.send(failure)


class Worker:
    def __init__(self, name: str, module: str) -> None:
        context = multiprocessing.get_context("spawn")
        self.name = name
        self.connection, theirs = context.Pipe()
        self.process = context.Process(target=serve, args=(module, theirs))
        self.process.start()
        theirs.close()

    def ask(self, request: str, *arguments: object) -> Any:
        """Calls that method of the worker's Server."""
        assert self.process.pid is not None
        try:
            os.kill(self.process.pid, signal.SIGCONT)
            self.connection.send((request, arguments))
        except OSError:
            pass  # it has ended, and may have said why
        try:
            answer = self.connection.recv()
        except (EOFError, OSError):
            self.process.join()
            raise Failure(f"{self.name} ended with status {self.process.exitcode}") from None
        if isinstance(answer, Failure):
            raise Failure(f"{self.name}: {answer}")
        os.kill(self.process.pid, signal.SIGSTOP)
        return answer

    def close(self) -> None:
        self.process.kill()
        self.process.join()


def race(entries: list[tuple[Worker, int]], rounds: int) -> list[list[float]]:
    """The samples of each worker's way. All take turns, so a drift in speed falls on all alike."""
    samples: list[list[float]] = [[] for _ in entries]
    for start in range(rounds):
        for offset in range(len(entries)):
            index = (start + offset) % len(entries)
            worker, way = entries[index]
            samples[index].append(worker.ask("sample", way))
    return samples
