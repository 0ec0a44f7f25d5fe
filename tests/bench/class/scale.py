"""Times `uirlab class` on classes of trivial compilers, and reads its peak memory.

usage: scale.py [BUILD [TESTS [STUDENTS...]]]

By default the classes have 200 and 2,000 students, and the tests are the first 20 of week 1, so
that what is measured is the handling of a class. TESTS may be `all`.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from people import COURSE, pack, script


def write_course(course: Path, count: int) -> None:
    week = course / "tests/week01-graphs"
    (week / "run").mkdir(parents=True)
    settings = json.loads((COURSE / "tests/week01-graphs/week.json").read_text())
    settings |= {"points": {"run": 1000}, "random_tests": {}}
    (week / "week.json").write_text(json.dumps(settings))
    twins = COURSE.glob("tests/week01-graphs/run/rejected_*.uir")
    for twin in sorted(path for path in twins if "url" not in path.read_text(errors="ignore"))[
        : count // 2
    ]:
        shutil.copy(twin, week / "run")
        shutil.copy(twin.with_name(twin.name.removeprefix("rejected_")), week / "run")


def run_for_peak(command: list[str], folder: Path) -> int:
    """In KiB, of the process that holds the class. wait4 would give that of `clang --version`."""
    peak = 0
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            status = Path(f"/proc/{process.pid}/status").read_text()
            peak = max([peak, *map(int, re.findall(r"VmHWM:\s*(\d+)", status))])
            time.sleep(0.01)
    assert process.returncode == 0
    return peak


def measure(uirlab: Path, folder: Path, count: int) -> float:
    (folder / "class").mkdir(parents=True)
    for number in range(count):
        (folder / f"class/s{number}.zip").write_bytes(pack(script(f"exit 0 # {number}"), 2))
    (folder / "roster.csv").write_text("id\n" + "".join(f"s{n}\n" for n in range(count)))
    command = [
        str(uirlab),
        *["class", "class", "--week", "1", "--out", "out", "--roster", "roster.csv"],
    ]
    times = []
    for run in ("first run", "run again"):
        start = time.monotonic()
        peak = run_for_peak(command, folder)
        times.append(time.monotonic() - start)
        print(f"{count:6} students, {run}: {times[-1]:7.2f} s, {peak / 1024:.1f} MiB")
    assert (folder / "out/grades.csv").read_text().count(",0,1000,graded,") == count
    return times[0]


def main() -> None:
    uirlab = Path(sys.argv[1] if len(sys.argv) > 1 else COURSE / "build").resolve() / "uirlab"
    tests = sys.argv[2] if len(sys.argv) > 2 else "20"
    counts = [int(word) for word in sys.argv[3:]] or [200, 2000]
    with tempfile.TemporaryDirectory() as folder:
        if tests != "all":
            write_course(Path(folder, "course"), int(tests))
            os.environ["UIRLAB_COURSE"] = f"{folder}/course"
        times = [measure(uirlab, Path(folder, str(count)), count) for count in counts]
    print(f"The last class took {times[-1] / times[0]:.1f} times as long as the first.")


if __name__ == "__main__":
    main()
