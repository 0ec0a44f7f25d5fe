"""One workload as every contender gets it: its UIR, its buffers, and their first contents."""

import json
import math
import re
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from workloads import Workload

Array = NDArray[Any]
Arrays = dict[str, Array]

# Results are compared after this many calls, when a tracing compiler runs the code that is timed.
CHECKED_CALLS = 3
ONLY_WRITTEN = ("out", "loss")


class Failure(Exception):
    """Ends the run, with a message for the user."""


def output_of(*command: object, **options: Any) -> str:
    words = [str(word) for word in command]
    process = subprocess.run(words, capture_output=True, text=True, check=False, **options)
    if process.returncode != 0:
        raise Failure(
            f"`{' '.join(words)}` ended with status {process.returncode}:\n{process.stderr}{process.stdout}"
        )
    return str(process.stdout)


def measure_limits(uirlab: Path, uirc: Path, threads: int) -> tuple[float, float]:
    """From `uirlab bench`: separate multiplies and adds a second, and bytes from main memory."""
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "small.uir")
        program.write_text(output_of(uirc, "model", "relu", 64))
        flags = ["--compiler", uirc.resolve(), "-j", threads, "-o", f"{folder}/roof.svg"]
        table = output_of(uirlab, "bench", *flags, program)
    rates = re.findall(r"^ +\d+ threads? +([\d.]+)\D+([\d.]+)", table, re.MULTILINE)[-1]
    return float(rates[0]) * 1e9, float(rates[1]) * 1e9


@dataclass
class Way:
    """One way for a contender to do a job. Of several, the fastest is timed."""

    name: str
    call: Callable[[], object]  # returns when the results are in memory
    results: Callable[[], list[Any]]  # of the last call, in the order of Job.written


@dataclass
class Job:
    workload: Workload
    uirc: Path
    folder: Path  # holds the program and the contents, and is removed after the job
    threads: int
    search: bool  # whether a peer may take its time to search for kernels
    buffers: list[str]  # in slot order
    written: list[str]

    @property
    def program(self) -> Path:
        return self.folder / "program.uir"

    def arrays(self) -> Arrays:
        """A fresh copy of every buffer, as it is stored."""
        return {name: aligned(np.load(self.folder / f"{name}.npy", "r")) for name in self.buffers}

    def inputs(self, arrays: dict[str, Any]) -> dict[str, Any]:
        return {name: array for name, array in arrays.items() if name not in ONLY_WRITTEN}

    def apply(
        self, functions: dict[str, Callable[..., Any]], arrays: dict[str, Any]
    ) -> Callable[[], Any]:
        """The model's function with its arguments: arrays by name, and a stride and a padding."""
        arguments = dict(arrays)
        for name in self.workload.transposed:
            stored = arrays[name]
            arguments[name] = stored.mT if hasattr(stored, "mT") else stored.transpose(-1, -2)
        if self.workload.model == "conv2d":
            arguments["stride"], arguments["padding"] = self.workload.sizes[-2:]
        return partial(functions[self.workload.model], **arguments)


def aligned(array: Array) -> Array:
    """A copy on a 64-byte boundary, as the contract asks and as lets JAX use it in place."""
    block = np.empty(array.nbytes + 64, np.uint8)
    copy = block[-block.ctypes.data % 64 :][: array.nbytes].view(array.dtype).reshape(array.shape)
    copy[...] = array
    return copy


def program_text(uirc: Path, workload: Workload) -> str:
    text = output_of(uirc, "model", workload.model, *workload.sizes)
    for name in workload.transposed:
        text = re.sub(rf"(%{name} = buffer \[.*?)(\d+) (\d+)\]", r"\1\3 \2]", text)
        order = "1 0" if workload.model == "matmul" else "0 2 1"
        text = text.replace(f"load %{name}\n", f"permute (load %{name}) [{order}]\n")
    return text


def contents(workload: Workload, name: str, described: dict[str, Any]) -> Array:
    chance, shape = np.random.default_rng(described["slot"]), described["shape"]
    if described["dtype"] == "i32":
        limit = {"cells": 2, "labels": workload.sizes[-1]}.get(name, 40000)
        return np.asarray(chance.integers(limit, size=shape), np.int32)
    if name == "rate":
        return np.array(0.05, np.float32)
    scale = 1 / math.sqrt(shape[0]) if name in ("w1", "w2") else 1
    return np.asarray((chance.random(shape, np.float32) * 4 - 2) * scale, np.float32)


def write_job(workload: Workload, uirc: Path, folder: Path) -> tuple[list[str], list[str]]:
    """Fills `folder`. Returns the names of the buffers, and of those that are written."""
    text = program_text(uirc, workload)
    (folder / "program.uir").write_text(text)
    signature = json.loads(output_of(uirc, "oracle", "signature", folder / "program.uir"))
    if signature["outcome"] != "VALID":
        raise Failure(f"uirc refuses {workload}: {signature['why']}")
    names = re.findall(r"^%(\w+) = buffer ", text, re.MULTILINE)
    buffers = dict(zip(names, signature["arrays"], strict=True))
    for name, described in buffers.items():
        np.save(folder / f"{name}.npy", contents(workload, name, described))
    return names, [name for name in names if buffers[name]["written"]]
