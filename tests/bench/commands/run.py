"""Times every command of uirlab and uirc on a small input, a usual one, and ten times that.

The other files in this folder hold the cases; case.py says how to write one. A time includes the
programs that the command starts, and the memory is that of the largest of them. The exit status
is 1 if a case fails, or if a command has no case. No time is judged.
"""

import argparse
import importlib
import re
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, replace
from pathlib import Path

from case import CASES, Case, Place, Skip

SIZES = ("small", "usual", "tenfold")
HEADER = (
    "| Command | Usual size | Small, s | Usual, s | Tenfold, s | MiB | Time grows | Memory grows |\n"
    "|---|---|---|---|---|---|---|---|"
)


@dataclass(order=True)
class Cost:
    seconds: float
    mebibytes: float


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(case: Case, size: int, options: argparse.Namespace) -> Cost:
    clock = processor_seconds if options.cpu else time.perf_counter
    with tempfile.TemporaryDirectory(prefix="uirlab-case-") as folder:
        place = Place(Path(folder), options.build / "uirlab", options.build / "uirc")
        command = case.prepare(size, place)
        # GNU time, because the peak memory of a child of ours would start at Python's own.
        peak = place.folder / ".peak"
        timed = replace(command, words=["time", "-q", "-f", "%M", "-o", peak, *command.words])
        start = clock()
        place.run(timed)
        return Cost(clock() - start, int(peak.read_text()) / 1024)


def row(case: Case, costs: dict[str, Cost]) -> str:
    cells = [f"`{case.command}`", case.unit]
    if "usual" in case.sizes:
        cells[1] = f"{case.sizes['usual']:,} {case.unit}"
    cells += [f"{costs[size].seconds:.3f}" if size in costs else "" for size in SIZES]
    cells.append(f"{max(cost.mebibytes for cost in costs.values()):.0f}")
    if "usual" in costs and "tenfold" in costs:
        usual, tenfold = costs["usual"], costs["tenfold"]
        cells.append(f"{tenfold.seconds / usual.seconds:.1f}")
        cells.append(f"{tenfold.mebibytes / usual.mebibytes:.1f}")
    else:
        cells += ["", ""]
    return f"| {' | '.join(cells)} |"


def commands_without_case(build: Path) -> list[str]:
    listed = {"uirlab": r"^  ([a-z]+) ", "uirc": r"^  uirc ([a-z]+) "}
    have = {tuple(case.command.split()[:2]) for case in CASES}
    return [
        f"{program} {name}"
        for program, pattern in listed.items()
        for name in re.findall(
            pattern, subprocess.check_output([build / program, "--help"], text=True), re.MULTILINE
        )
        if (program, name) not in have
    ]


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", help="only the cases of these files, as in `compiler`")
    parser.add_argument("-k", default="", help="only the cases whose command and unit match this")
    parser.add_argument("--build", type=lambda path: Path(path).resolve(), default="build")
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=SIZES)
    parser.add_argument("--rounds", type=int, default=1, help="take the median of this many runs")
    parser.add_argument("--cpu", action="store_true", help="processor time, for a busy machine")
    return parser.parse_args()


def main() -> int:
    options = parse_options()
    if not shutil.which("time"):
        sys.exit("This needs GNU time: apt-get install time")
    everything = sorted(path.stem for path in Path(__file__).parent.glob("*.py"))
    for name in options.files or everything:
        importlib.import_module(name)

    problems = []
    if not options.files and not options.k:
        problems += [f"{name} has no case" for name in commands_without_case(options.build)]
    print(HEADER)
    for case in CASES:
        sizes = [size for size in options.sizes if size in case.sizes]
        if not sizes or not re.search(options.k, f"{case.command} {case.unit}"):
            continue
        try:
            costs = {}
            for size in sizes:
                runs = [measure(case, case.sizes[size], options) for _ in range(options.rounds)]
                costs[size] = sorted(runs)[len(runs) // 2]
            print(row(case, costs), flush=True)
        except Skip as reason:
            print(f"| `{case.command}` | skipped: {reason} |", flush=True)
        except RuntimeError as error:
            problems.append(f"{case.command}, {case.unit}: {error}")
    for problem in problems:
        print(problem, file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
