#!/usr/bin/env python3
"""Holds the reference's rendered C to the oracle, by bits, on many seeded random programs.

Each program runs on moderate and on edge inputs. A hundred kernels share one call of clang, which
makes this several times cheaper than the same number through `uirc run` or the grader.
"""

import argparse
import ctypes
import json
import math
import re
import subprocess
import sys
import tempfile
from array import array
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

BATCH = 100
GLOBAL_NAME = re.compile(r"\b(kernel|uir_\w+)\b")


def is_nan(bits: int) -> bool:
    return bits & 0x7FFFFFFF > 0x7F800000


def agrees(kernel, arrays: list[dict], trial: bytes) -> bool:
    words = array("I", trial)
    held, start = [], 0
    for described in arrays:
        end = start + math.prod(described["shape"])
        held.append(array("B" if described["dtype"] == "bool" else "I", words[start:end]))
        start = end
    kernel(*(ctypes.c_void_p(elements.buffer_info()[0]) for elements in held))
    for described, elements in zip(arrays, held):
        for got, wanted in zip(elements, words[start : start + len(elements)]):
            both_nan = described["dtype"] == "f32" and is_nan(got) and is_nan(wanted)
            if got != wanted and not both_nan:
                return False
        start += len(elements)
    return True


def check_batch(options: argparse.Namespace, week: int, seed: int) -> tuple[int, list[str]]:
    """Returns how many programs it checked, and the text of those that disagree."""

    def ask(*words: object) -> bytes:
        command = [options.uirc, "--week", str(week), *map(str, words)]
        return subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout

    with tempfile.TemporaryDirectory() as folder:
        ask("oracle", "generate", "render", seed, BATCH, folder)
        paths = sorted(Path(folder).glob("*.uir"))
        signatures = ask("oracle", "signature", *paths).splitlines()
        source = "".join(
            GLOBAL_NAME.sub(rf"\1_{number}", ask("render", path).decode())
            for number, path in enumerate(paths)
        )
        flags = [f"-O{options.level}", "-march=native", "-ffp-contract=off", "-fno-math-errno"]
        library = f"{folder}/kernels.so"
        build = ["clang", *flags, "-w", "-shared", "-fPIC", "-xc", "-", "-o", library]
        subprocess.run(build, input=source.encode(), check=True)
        kernels = ctypes.CDLL(library)
        wrong = [
            f"# week {week}, seed {seed}, {inputs} inputs\n{path.read_text()}"
            for number, path in enumerate(paths)
            for inputs in ("moderate", "edge")
            if not agrees(
                kernels[f"kernel_{number}"],
                json.loads(signatures[number])["arrays"],
                ask("oracle", "trial", seed + number, inputs, path),
            )
        ]
        return len(paths), wrong


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weeks", type=int, nargs="+", help="from 2 on")
    parser.add_argument("--uirc", default="build/uirc")
    parser.add_argument("--count", type=int, default=10000, help="programs a week")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--level", default="0", help="clang's optimisation level")
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + math.ceil(options.count / BATCH))
    failures = 0
    with ProcessPoolExecutor() as pool:
        for week in options.weeks:
            batches = list(pool.map(partial(check_batch, options, week), seeds))
            wrong = [text for _, texts in batches for text in texts]
            count = sum(checked for checked, _ in batches)
            print(*wrong, f"week {week}: {count} programs, {len(wrong)} disagreements", sep="\n")
            sys.stdout.flush()
            failures += len(wrong)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
