#!/usr/bin/env python3
"""Holds the reference's rendered C to the oracle, by bits, on seeded random programs or on files.

Each program is rendered and built in every way asked for, and called on moderate and on edge
inputs with 1, 2 and 7 threads. Exit status: 0 all agree, 1 some do not, 2 bad usage.
"""

import argparse
import json
import math
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path

BATCH, SECONDS, MOST_SHOWN = 10, 300, 3
DRIVER = Path(__file__).with_suffix(".c")
NATIVE = "-mcpu=native" if platform.machine() == "aarch64" else "-march=native"
# Optimising code that is full of checks takes clang several times as long.
SANITIZE = "-O0 -fsanitize=address,undefined -fno-sanitize-recover=all -DCANARY_BYTES=0"
QEMU = "qemu-aarch64 -L /usr/aarch64-linux-gnu"


@dataclass(frozen=True)
class Build:
    compiler: str
    cpu: str = ""  # UIR_CPU, if the code is not for this processor
    feature: str = ""  # what /proc/cpuinfo must list
    emulator: str = ""

    def lacks(self) -> str:
        """Why it cannot be tried here, or nothing."""
        if self.feature and self.feature not in Path("/proc/cpuinfo").read_text().split():
            return f"this processor has no {self.feature}"
        if self.emulator and not all(map(shutil.which, ["qemu-aarch64", "aarch64-linux-gnu-gcc"])):
            return "install qemu-user, gcc-aarch64-linux-gnu and libc6-dev-arm64-cross"
        name = self.compiler.split()[0]
        return "" if shutil.which(name) else f"install {name}"


# Debian has no OpenMP library for clang to cross-compile with, so on Arm only gcc has threads.
BUILDS = {
    "native": Build(f"clang -fopenmp {NATIVE}"),
    "sse2": Build("clang -fopenmp -march=x86-64", "sse2", "sse2"),
    "avx2": Build("clang -fopenmp -march=x86-64-v3", "avx2", "avx2"),
    "avx512": Build("clang -fopenmp -march=x86-64-v4", "avx512", "avx512vl"),
    "gcc": Build(f"gcc -fopenmp {NATIVE}"),
    "sanitized": Build(f"clang -fopenmp {NATIVE} {SANITIZE}"),
    "neon": Build("clang --target=aarch64-linux-gnu", "neon", emulator=QEMU),
    "neon-gcc": Build("aarch64-linux-gnu-gcc -fopenmp", "neon", emulator=QEMU),
}


class Fault(Exception):
    """A command failed."""


def output(command: list[object], **variables: str) -> bytes:
    words, environment = [str(word) for word in command], os.environ | variables
    try:
        done = subprocess.run(
            words, capture_output=True, env=environment, timeout=SECONDS, check=False
        )
    except subprocess.TimeoutExpired:
        raise Fault(f"{Path(words[0]).name} ran for more than {SECONDS} s") from None
    if done.returncode != 0:
        said = (done.stdout + done.stderr).decode(errors="replace").strip()[:2000]
        raise Fault(said or f"{Path(words[0]).name} ended with status {done.returncode}")
    return done.stdout


@dataclass
class Case:
    path: Path
    trials: list[Path]
    arrays: list[str]  # DTYPE:SIZE for each of the kernel's pointers


@dataclass
class Disagreement:
    name: str
    text: str
    build: str
    why: str


@dataclass
class Checker:
    uirc: list[str]  # with its --week
    level: str
    folder: Path

    def case(self, number: int, path: Path) -> Case:
        trials = [self.folder / f"{number}.{inputs}" for inputs in ("moderate", "edge")]
        for trial in trials:
            trial.write_bytes(output([*self.uirc, "oracle", "trial", 1, trial.suffix[1:], path]))
        arrays = json.loads(output([*self.uirc, "oracle", "signature", path]))["arrays"]
        return Case(
            path, trials, [f"{each['dtype']}:{math.prod(each['shape'])}" for each in arrays]
        )

    def make_program(self, build: Build, cases: list[Case]) -> Path:
        """One program for all the cases, in which each kernel is a translation unit."""
        variables = {"UIR_CPU": build.cpu} if build.cpu else {}
        # However small the job, use threads, unless the caller has said otherwise.
        variables["UIR_THREAD_WORK"] = os.environ.get("UIR_THREAD_WORK", "0")
        sources = [self.folder / f"kernel{number}.c" for number in range(len(cases))]
        for number, case in enumerate(cases):
            source = output([*self.uirc, "render", case.path], **variables).decode()
            arguments = ", ".join(f"arrays[{k}]" for k in range(len(case.arrays)))
            caller = f"void call{number}(void **arrays) {{ kernel({arguments}); }}\n"
            sources[number].write_text(f"#define kernel kernel{number}\n{source}{caller}")
        names = [f"call{number}" for number in range(len(cases))]
        table, program = self.folder / "callers.c", self.folder / "program"
        declarations = "".join(f"void {name}(void **);\n" for name in names)
        table.write_text(
            f"{declarations}void (*const callers[])(void **) = {{{', '.join(names)}}};\n"
        )
        flags = [f"-O{self.level}", "-ffp-contract=off", "-fno-math-errno", "-w"]
        compiler, *own_flags = build.compiler.split()
        output([compiler, *flags, *own_flags, DRIVER, table, *sources, "-lm", "-o", program])
        return program

    def check(self, name: str, cases: list[Case]) -> list[Disagreement]:
        def disagreement(case: Case, fault: Fault) -> Disagreement:
            return Disagreement(case.path.stem, case.path.read_text(), name, str(fault))

        build, found = BUILDS[name], []
        try:
            program = self.make_program(build, cases)
        except Fault as fault:
            if len(cases) == 1:
                return [disagreement(cases[0], fault)]
            half = len(cases) // 2
            return self.check(name, cases[:half]) + self.check(name, cases[half:])
        for number, case in enumerate(cases):
            command = [*build.emulator.split(), program, number, *case.trials, *case.arrays]
            try:
                # A kernel may keep its scratch. New memory from malloc is not zero.
                output(
                    command,
                    OMP_WAIT_POLICY="passive",
                    ASAN_OPTIONS="detect_leaks=0",
                    MALLOC_PERTURB_="90",
                )
            except Fault as fault:
                found.append(disagreement(case, fault))
        return found


def check_batch(
    options: argparse.Namespace, week: int, batch: tuple[int, int]
) -> list[Disagreement]:
    """A batch is a seed and how many of its programs. Files, if there are any, take their place."""
    uirc = [options.uirc, "--week", str(week)]
    with tempfile.TemporaryDirectory() as folder:
        if not options.files:
            output([*uirc, "oracle", "generate", "render", *batch, folder])
        checker = Checker(uirc, options.level, Path(folder))
        paths = options.files or sorted(Path(folder).glob("*.uir"))
        cases = [checker.case(number, path) for number, path in enumerate(paths)]
        return [each for name in options.builds for each in checker.check(name, cases)]


def with_assert(uirc: list[str], path: Path) -> str:
    """The program with an assert that holds whatever it computes. A result goes to a buffer."""
    text = path.read_text()
    if " = assert " in text:
        return text
    root = [line for line in text.splitlines() if line.startswith("%")][-1].split()[0]
    arrays = json.loads(output([*uirc, "oracle", "signature", path]))["arrays"]
    if arrays[-1]["slot"] < 0:
        shape, slot = " ".join(map(str, arrays[-1]["shape"])), max(a["slot"] for a in arrays) + 1
        root = f"(store (buffer [{shape}] slot={slot} dtype={arrays[-1]['dtype']}) {root})"
    return f"{text}%always = assert (after 0 {root}) 0\n"


def shrunk(options: argparse.Namespace, week: int, found: Disagreement) -> str:
    """The shrinker wants an assert, and a command that succeeds while the fault shows."""
    uirc = [options.uirc, "--week", str(week)]
    with tempfile.NamedTemporaryFile(suffix=".uir") as file:
        path = Path(file.name)
        path.write_text(found.text)
        path.write_text(with_assert(uirc, path))
        same = ["--uirc", options.uirc, "--level", options.level, "--builds", found.build]
        again = [sys.executable, __file__, str(week), *same, "--files"]
        disagrees = ["sh", "-c", '"$@"; test $? = 1', "sh", *again]
        command = [*uirc, "oracle", "shrink", file.name, *disagrees]
        done = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
        return done.stdout or found.text


def report(options: argparse.Namespace, week: int, found: list[Disagreement]) -> None:
    shortest = sorted({each.name: each for each in found}.values(), key=lambda each: len(each.text))
    for each in shortest[: 1 if options.shrink else MOST_SHOWN]:
        print(f"\n# {each.name}, {each.build}", flush=True)
        print(shrunk(options, week, each) if options.shrink else each.text)
    count, builds = len(options.files) or options.count, ", ".join(options.builds)
    print(f"week {week}: {count} programs, {len(found)} disagreements ({builds})", flush=True)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("weeks", type=int, nargs="+", help="from 2 on")
    add("--uirc", default="build/uirc")
    add("--builds", default="native", help=f"all, or some of {','.join(BUILDS)}")
    add("--count", type=int, default=10000, help="programs a week")
    add("--seed", type=int, default=1, help=f"that of the first {BATCH} programs")
    add("--files", type=Path, nargs="+", default=[], help="check these, and no random programs")
    add("--level", default="2", help="the optimisation level")
    add("--shrink", action="store_true", help="shrink the shortest program that disagrees")
    add("-j", type=int, default=os.cpu_count(), help="batches at a time")
    options = parser.parse_args()
    wanted = [*BUILDS][1:] if options.builds == "all" else options.builds.split(",")
    if unknown := set(wanted) - set(BUILDS):
        parser.error(f"there is no build '{unknown.pop()}', only {', '.join(BUILDS)}")
    if options.count < 1 or options.j < 1 or not shutil.which(options.uirc):
        parser.error(f"--count and -j start at 1, and {options.uirc} must be a program")
    options.builds = [name for name in wanted if not BUILDS[name].lacks()]
    for name in wanted:
        if why := BUILDS[name].lacks():
            print(f"skipped: {name}: {why}")
    if not options.builds:
        parser.error("none of those builds can be tried here")
    return options


def main() -> int:
    options = parse_options()
    starts = range(0, 1 if options.files else options.count, BATCH)
    batches = [(options.seed + at // BATCH, min(BATCH, options.count - at)) for at in starts]
    failures = 0
    with ThreadPoolExecutor(options.j) as pool:
        for week in options.weeks:
            found = []
            try:
                for each in chain.from_iterable(
                    pool.map(partial(check_batch, options, week), batches)
                ):
                    print(f"week {week}, {each.name}, {each.build}: {each.why}", flush=True)
                    found.append(each)
            except Fault as fault:
                print(f"the oracle failed: {fault}", file=sys.stderr)
                return 2
            report(options, week, found)
            failures += len(found)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
