"""On a machine with an NVIDIA GPU: grades the reference's GPU tests there, then times the
workloads beside PyTorch with TF32 off. Exit status: 0 all is well, 1 something failed, 2 bad usage.
"""

import argparse
import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
import with_numpy
import with_torch
from job import CHECKED_CALLS, Array, Failure, Job, output_of, write_job
from run import BUILD, check, expand
from workloads import Workload

GPU_KINDS = ("cuda", "wgsl", "webgpu")
SAMPLES = 21


def grade_weeks(build: Path) -> None:
    for folder in sorted(Path(__file__).parents[2].glob("week*/gpu")):
        week = int(folder.parent.name[4:6])
        for kind in GPU_KINDS:
            names = f"{folder.parent.name}/{kind}/"
            command = [build / "uirlab", "grade", "--compiler", build / "uirc", "--week", week]
            if kind == "cuda" or any(kind in each.read_text() for each in folder.glob("*.uir")):
                report = output_of(*command, "-k", names)
                print(names, *report.strip().splitlines()[-2:], sep="\n  ", flush=True)


def check_results(job: Job, who: str, results: list[Array]) -> None:
    np.savez(job.folder / "results0.npz", *results)
    check(job, who, 0, with_numpy.expected(job))


def checked_calls(job: Job) -> int:
    return 1 if job.written == ["out"] else CHECKED_CALLS


def time_uirc(job: Job, uirlab: Path, on_gpu: bool) -> float:
    """The median time between two CUDA events around the plan, as `uirlab launch` gives it."""
    text, words = job.folder / "kernel.cu", job.folder / "words"
    text.write_text(output_of(job.uirc, "render", "--target", "cuda", job.program))
    arrays = job.arrays()
    words.write_bytes(b"".join(array.tobytes() for array in arrays.values()))
    for _ in range(checked_calls(job)):
        command = [uirlab, "launch", text, words, words]
        run = subprocess.run(command, capture_output=True, text=True, check=False)
        if run.returncode != 0 or (on_gpu and "adapter: the CPU" in run.stderr):
            raise Failure(f"{job.workload} did not run on the GPU:\n{run.stderr}")
    with words.open("rb") as file:
        for array in arrays.values():
            array[...] = np.frombuffer(file.read(array.nbytes), array.dtype).reshape(array.shape)
    check_results(job, "uirc", [arrays[name] for name in job.written])
    return float(re.findall(r"^seconds: (.*)", run.stderr, re.MULTILINE)[0])


def time_call(call: Callable[[], object], on_gpu: bool) -> float:
    if not on_gpu:
        began = time.perf_counter()
        call()
        return time.perf_counter() - began
    start, stop = (torch.cuda.Event(enable_timing=True) for _ in range(2))
    start.record()
    call()
    stop.record()
    stop.synchronize()
    return float(start.elapsed_time(stop)) / 1e3


def time_torch(job: Job, on_gpu: bool) -> float:
    """Of PyTorch's ways, with a new result or with `out=`, the faster."""
    medians = []
    for way in with_torch.ways(job, "cuda" if on_gpu else "cpu"):
        for _ in range(checked_calls(job)):
            way.call()
        check_results(job, "PyTorch", [tensor.cpu().numpy() for tensor in way.results()])
        medians.append(statistics.median(time_call(way.call, on_gpu) for _ in range(SAMPLES)))
    return min(medians)


def measure(workload: Workload, build: Path, on_gpu: bool) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as name:
        folder, uirc = Path(name), build / "uirc"
        job = Job(workload, uirc, folder, 1, False, *write_job(workload, uirc, folder))
        return {"uirc": time_uirc(job, build / "uirlab", on_gpu), "torch": time_torch(job, on_gpu)}


def compare(workloads: list[Workload], build: Path, on_gpu: bool) -> None:
    torch.backends.cuda.matmul.allow_tf32 = False
    torch.backends.cudnn.allow_tf32 = False
    device = torch.cuda.get_device_name() if on_gpu else "the CPU, as a rehearsal"
    print(f"\nOn {device}, with PyTorch {with_torch.version()} and TF32 off\n")
    print("| workload | uirc, ms | PyTorch, ms | uirc's speed over PyTorch's | uirc, GFLOP/s |")
    print("|---|---|---|---|---|")
    rows = {}
    for workload in workloads:
        times = rows[str(workload)] = measure(workload, build, on_gpu)
        ours, theirs, flops = times["uirc"], times["torch"], workload.matmul_flops()
        rate = f"{flops / ours / 1e9:.0f}" if flops else ""
        cells = [workload, f"{ours * 1e3:.3f}", f"{theirs * 1e3:.3f}", f"{theirs / ours:.2f}", rate]
        print("|", " | ".join(map(str, cells)), "|", flush=True)
    saved = {"format": 1, "device": device, "seconds": rows}
    (build / "gpu-results.json").write_text(json.dumps(saved, indent=1))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("workloads", nargs="*", default=["standard"], metavar="WORKLOAD", help="as for run.py")
    add("--build", type=Path, default=BUILD, help="the folder of uirc and uirlab")
    add("--no-tests", action="store_true", help="only time the workloads")
    add("--rehearse", action="store_true", help="go through the same steps with no GPU")
    options = parser.parse_args()
    try:
        workloads = [workload for word in options.workloads for workload in expand(word)]
    except ValueError as error:
        parser.error(str(error))
    if not options.rehearse and not torch.cuda.is_available():
        parser.error("PyTorch finds no NVIDIA GPU; `make bench` is for the CPU")
    try:
        if not options.no_tests:
            grade_weeks(options.build.resolve())
        compare(workloads, options.build.resolve(), not options.rehearse)
    except Failure as failure:
        print(failure, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
