"""Times uirc beside the frameworks, after checking that all compute the same thing.

A WORKLOAD is `standard` (the default), `others`, `random:SEED`, or a model with its sizes in
quotes, such as 'softmax 100 3000' or 'matmul 64 512 300 b.T'. Exit status: 0 all were timed,
1 a contender failed or gave other values, 2 bad usage.
"""

import argparse
import json
import os
import re
import signal
import statistics
import sys
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

import numpy as np
import report
import with_numpy
import workloads
from job import Array, Failure, Job, measure_limits, write_job
from worker import Worker, race, set_environment
from workloads import Workload

BUILD = Path(__file__).parents[3] / "build"
FORMAT = 1

# As named to --peers: the name in the table, and the module.
PEERS = {
    "numpy": ("NumPy", "with_numpy"),
    "torch": ("PyTorch", "with_torch"),
    "compile": ("torch.compile", "with_torch_compile"),
    "jax": ("JAX", "with_jax"),
    "onnx": ("ONNX Runtime", "with_onnx"),
    "tinygrad": ("tinygrad", "with_tinygrad"),
}

# A float may be off by this share of the largest expected value. Integers must be equal.
TOLERANCE = 2e-4


def expand(word: str) -> list[Workload]:
    if seed := re.fullmatch("random:([0-9]+)", word):
        names = workloads.draw(int(seed[1]))
    else:
        names = {"standard": workloads.STANDARD, "others": workloads.OTHERS}.get(word, [word])
    return [Workload.parse(name) for name in names]


def read_run(path: str) -> dict[str, Any]:
    try:
        saved = json.loads(Path(path).read_bytes())
    except (OSError, ValueError) as error:
        raise argparse.ArgumentTypeError(f"cannot read {path}: {error}") from None
    if not isinstance(saved, dict) or saved.get("format") != FORMAT or "rows" not in saved:
        raise argparse.ArgumentTypeError(f"{path} is not the JSON of an earlier run")
    return saved


def parse_options() -> argparse.Namespace:
    cores = len(os.sched_getaffinity(0))
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("workloads", nargs="*", metavar="WORKLOAD")
    add("-k", default="", metavar="REGEX", help="only the workloads whose names match")
    add("--peers", default=",".join(PEERS), help="some of %(default)s, or none")
    add(
        "--against",
        type=read_run,
        metavar="JSON",
        help="time only uirc; take the peers' times, and by default the workloads, from this earlier run",
    )
    add("--threads", type=int, default=cores, help="default: one a core")
    add("--rounds", type=int, default=7, help="default: %(default)s; 0 only checks the values")
    add("--no-costs", action="store_true", help="leave out uirc's compile times and scratch")
    add(
        "--search",
        choices=["none", "standard", "all"],
        default="standard",
        help="the workloads for which tinygrad searches, slowly but only once (default: standard)",
    )
    add("--uirc", type=Path, default=BUILD / "uirc")
    add("--uirlab", type=Path, default=BUILD / "uirlab", help="which measures the machine's peak")
    add(
        "--out",
        type=Path,
        default=BUILD / "bench/results",
        metavar="STEM",
        help="for STEM.md, STEM.json and STEM.svg",
    )
    options = parser.parse_intermixed_args()

    saved = {row["workload"]: row for row in options.against["rows"]} if options.against else {}
    try:
        words = options.workloads or list(saved) or ["standard"]
        named = dict.fromkeys(workload for word in words for workload in expand(word))
        options.workloads = [each for each in named if re.search(options.k, str(each))]
    except (ValueError, re.error) as error:
        parser.error(str(error))
    if not options.workloads:
        parser.error(f"no workload matches '{options.k}'")
    options.peers = [] if options.peers == "none" else list(dict.fromkeys(options.peers.split(",")))
    if unknown := set(options.peers) - set(PEERS):
        parser.error(f"there is no peer '{unknown.pop()}', only {', '.join(PEERS)}")
    if not 1 <= options.threads <= cores or options.rounds < 0:
        parser.error(f"--threads goes from 1 to {cores}, and --rounds from 0")
    if options.against:
        if missing := [each for each in options.workloads if str(each) not in saved]:
            parser.error(f"the earlier run did not time {missing[0]}")
        if options.against["threads"] != options.threads:
            parser.error(f"the earlier run had --threads {options.against['threads']}")
    for program in [options.uirc] if options.against else [options.uirc, options.uirlab]:
        if not program.is_file():
            parser.error(f"there is no {program}: run `make`")
    options.saved = saved
    return options


def check(job: Job, who: str, number: int, expected: list[Array]) -> None:
    with np.load(job.folder / f"results{number}.npz") as results:
        for name, got, wanted in zip(job.written, results.values(), expected, strict=True):
            allowed = TOLERANCE * np.abs(wanted).max() if wanted.dtype == float else 0
            error = np.abs(got - wanted).max() if got.shape == wanted.shape else np.inf
            if not error <= allowed:
                raise Failure(
                    f"{who} gives another `{name}` for {job.workload}: off by {error:.3g}, where {allowed:.3g} is allowed"
                )


def time_job(job: Job, workers: list[Worker], rounds: int) -> dict[str, Any]:
    """For each contender, its fastest way, with that way's samples and their median."""
    expected = with_numpy.expected(job)
    entries, names = [], []
    for worker in workers:
        for number, name in enumerate(worker.ask("prepare", job)):
            check(job, f"{worker.name} ({name})", number, expected)
            entries.append((worker, number))
            names.append(name)
    times: dict[str, Any] = {}
    for (worker, _), name, samples in zip(entries, names, race(entries, rounds) if rounds else []):
        seconds = statistics.median(samples)
        best = times.setdefault(worker.name, {"seconds": np.inf, "ways": {}})
        best["ways"][name] = seconds
        if seconds < best["seconds"]:
            best.update(seconds=seconds, way=name, samples=samples)
    return times


def measure_row(
    options: argparse.Namespace, workload: Workload, workers: list[Worker]
) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as name:
        folder, uirc = Path(name), options.uirc.resolve()
        buffers, written = write_job(workload, uirc, folder)
        search = options.search == "all" or (
            options.search == "standard" and str(workload) in workloads.STANDARD
        )
        job = Job(workload, uirc, folder, options.threads, search, buffers, written)
        times = time_job(job, workers, options.rounds)
        costs = {} if options.no_costs or not options.rounds else workers[0].ask("costs", job)
    if options.against:
        wanted, saved = [PEERS[peer][0] for peer in options.peers], options.saved[str(workload)]
        times |= {peer: saved["times"][peer] for peer in wanted if peer in saved["times"]}
    return {"workload": str(workload), "flops": workload.matmul_flops(), "times": times, **costs}


def measure(options: argparse.Namespace) -> dict[str, Any]:
    cache = Path(sys.prefix, "cache") if sys.prefix != sys.base_prefix else BUILD / "bench/cache"
    cache.mkdir(parents=True, exist_ok=True)
    set_environment(options.threads, cache)
    earlier = options.against or {}
    contenders = [("uirc", "with_uirc"), *(PEERS[peer] for peer in options.peers if not earlier)]
    with ExitStack() as stack:
        workers = [stack.enter_context(closing(Worker(*each))) for each in contenders]
        versions = {worker.name: worker.ask("version") for worker in workers}
        peak = earlier.get("peak_flops")
        if options.rounds and not peak:
            peak, _ = measure_limits(options.uirlab, options.uirc, options.threads)
        rows = []
        for workload in options.workloads:
            rows.append(measure_row(options, workload, workers))
            print(report.progress(rows[-1]), file=sys.stderr)
    names = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return {
        "format": FORMAT,
        "processor": names[0] if names else os.uname().machine,
        "threads": options.threads,
        "rounds": options.rounds,
        "peers_from_earlier_run": bool(earlier),
        "versions": earlier.get("versions", {}) | versions,
        "peak_flops": peak,
        "rows": rows,
    }


def main() -> int:
    options = parse_options()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that no worker is left stopped
    try:
        options.out.parent.mkdir(parents=True, exist_ok=True)
        run = measure(options)
        if options.rounds:
            report.write(run, options.out)
    except (Failure, OSError) as failure:
        print(f"bench: {failure}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
