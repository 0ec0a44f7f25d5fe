"""Says where the processor's time goes while `uirlab class` grades correct compilers on week 3.

usage: overhead.py [BUILD [STUDENTS]]

perf samples every process, and each sample is put down to the program that the grader started.
The cache is new, and each compiler marks its C, so no student's kernels are built for another.
While kernels are timed, half of the work is on the reference's, so it counts as the grader's.
"""

import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from people import COURSE, Files, pack, solved

HERTZ = 499
COMPILERS = "students' builds and compilers"
KERNELS = "building and running students' kernels"
ORACLE = "the oracle"
REFERENCE = "building and running the reference's kernels"
GRADER = "uirlab and confinement"


def marked(files: Files, number: int) -> Files:
    mark = f"""#include <stdio.h>
        #include <string.h>
        __attribute__((constructor)) static void mark(int count, char **words) {{
            if (count > 1 && strcmp(words[1], "render") == 0) puts("// {number}");
        }}"""
    return files | {"mark.c": mark.encode()}


def account_for(command: str) -> str:
    if command in ("make", "compile"):
        return COMPILERS
    if command in ("uirc", ".uirc"):  # the second is its confined copy
        return ORACLE
    return KERNELS if re.match(r"clang|harness|.*(ld|nm)$", command) else GRADER


def count_seconds(trace: str) -> Counter[str]:
    """A process belongs to the grader until it, or one of its ancestors, runs something else."""
    accounts: dict[str, str] = {}
    samples: Counter[str] = Counter()
    # Each submission has a task for its tests. The tasks that start after those time the kernels.
    tasks = [found.start() for found in re.finditer("RECORD_COMM exec: uirlab:", trace)]
    last_compiler = trace.rindex("RECORD_COMM exec: compile:")
    timing_line = trace.count("\n", 0, min(start for start in tasks if start > last_compiler))
    for number, line in enumerate(trace.splitlines()):
        if fork := re.search(r"RECORD_FORK\((\d+):\d+\):\((\d+):", line):
            if fork[1] != fork[2]:
                accounts[fork[1]] = accounts.get(fork[2], GRADER)
        elif run := re.search(r"RECORD_COMM exec: (.*):(\d+)/", line):
            if accounts.get(run[2], GRADER) == GRADER:
                accounts[run[2]] = account_for(run[1])
        elif sample := re.fullmatch(r"\s*(\d+)\s*", line):
            account = accounts.get(sample[1], GRADER)
            is_shared = account == KERNELS and number > timing_line
            samples[REFERENCE if is_shared and number % 2 else account] += 1
    return samples


def main() -> None:
    uirlab = Path(sys.argv[1] if len(sys.argv) > 1 else COURSE / "build").resolve() / "uirlab"
    count = int(sys.argv[2]) if len(sys.argv) > 2 else 8
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.mkdir("class")
        os.environ["UIRLAB_CACHE"] = f"{folder}/cache"
        for number in range(count):
            Path(f"class/{number}.zip").write_bytes(pack(marked(solved(uirlab, 3), number), 2))
        record = f"perf record --quiet --no-buildid -o trace -e cpu-clock -F {HERTZ} --".split()
        subprocess.run([*record, uirlab, "class", "class", "--week=3", "--out=out"], check=True)
        assert Path("out/grades.csv").read_text().count(",1000,1000,graded,") == count
        show = ["perf", "script", "-i", "trace", "--show-task-events", "-F", "pid"]
        samples = count_seconds(
            subprocess.run(show, check=True, capture_output=True, text=True).stdout
        )
    for account, number in samples.most_common():
        print(f"{number / HERTZ / count:8.2f} s a student  {account}")
    theirs = samples[COMPILERS] + samples[KERNELS]
    print(f"The overhead is {(samples.total() - theirs) / theirs:.1%} of the students' time.")


if __name__ == "__main__":
    main()
