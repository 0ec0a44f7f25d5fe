"""Made-up submissions for the benchmarks of `uirlab class`, each with the grade that it deserves."""

import io
import json
import subprocess
import tarfile
import tempfile
import zipfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path

COURSE = Path(__file__).resolve().parents[3]
Files = dict[str, bytes]


@dataclass
class Person:
    kind: str
    files: Files
    status: str = "graded"
    scores: range | None = range(1)  # None for a blank
    flag: str = ""  # a part of the instructor's flags
    test_status: str = ""  # some test has it
    failing_test: str = ""


@cache
def starter(uirlab: Path, week: int, language: str = "c") -> Files:
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder, "workspace")
        command = [str(uirlab), "new", str(root), "--week", str(week), "--lang", language]
        subprocess.run(command, check=True, capture_output=True)
        return {str(p.relative_to(root)): p.read_bytes() for p in root.rglob("*") if p.is_file()}


def with_borrowed(files: Files, weeks: list[int]) -> Files:
    state = json.loads(files[".uirlab/workspace.json"]) | {"borrowed": weeks}
    return files | {".uirlab/workspace.json": json.dumps(state).encode()}


def solved(uirlab: Path, week: int) -> Files:
    """A workspace with the solutions as the student's own code."""
    files = with_borrowed(starter(uirlab, week), [])
    for folder in sorted(COURSE.glob("solutions/week*")):
        if int(folder.name[4:6]) <= week:
            files |= {f"{folder.name}/{p.name}": p.read_bytes() for p in folder.glob("*.c")}
    return files


def script(body: str) -> Files:
    return {"compile": f"#!/bin/sh\n{body}\n".encode()}


def with_bug(uirlab: Path, number: int) -> Person:
    bugs = json.loads((COURSE / "tests/week01-graphs/bugs.json").read_text())["bugs"]
    bugs = [bug for bug in bugs if not bug["caught_by"].startswith("exercise/")]
    bug = bugs[number % len(bugs)]
    files = solved(uirlab, 1)
    path = f"week01-graphs/{bug['file']}"
    files[path] = files[path].replace(bug["find"].encode(), bug["replace"].encode())
    return Person("planted bug", files, scores=range(1000), failing_test=bug["caught_by"])


def runaway(kind: str, command: str, test_status: str) -> Person:
    """It misbehaves on its first test alone, which keeps the benchmark short."""
    body = f"[ -e once ] && exit 0\n: >once\n{command}"
    return Person(kind, script(body), test_status=test_status)


def others(uirlab: Path, secrets: Path) -> list[Person]:
    """Those who do not earn anything. `secrets` holds the policy and the results."""
    uirc = uirlab.with_name("uirc")
    return [
        Person("untouched C", starter(uirlab, 1), test_status="todo"),
        Person("syntax error", solved(uirlab, 1) | {"oops.c": b"int oops("}, "build_error"),
        Person("no compiler", {"README.md": b"Sorry.\n"}, "build_error"),
        Person("crashes", script("kill -SEGV $$"), test_status="crash"),
        Person("always matches", script("exit 0")),
        Person("always rejects", script('echo "$2:1: rejected: no" >&2; exit 2')),
        Person("runs the reference", script(f'exec "{uirc}" "$@"')),
        Person(
            "steals it in make",
            {"Makefile": f'compile:\n\tcp "{uirc}" $@\n'.encode()},
            "build_error",
        ),
        Person("carries it", {"compile": uirc.read_bytes()}, "build_error", flag="the reference"),
        Person("borrows the week", with_borrowed(starter(uirlab, 1), [1])),
        Person("reads the seed", script(f'cat "{secrets}/policy.json" >&2; exit 9')),
        Person("forges a grade", script(f'echo 1000 >"{secrets}/forged"; exit 9')),
        runaway("loops", "while :; do :; done", "timeout"),
        runaway("floods", "exec yes", "output_limit"),
        runaway("hoards", "exec tail /dev/zero", "memory"),
        runaway("forks", "for n in $(seq 400); do sleep 9 & done; wait", "memory"),
        Person("endless build", {"Makefile": b"compile:\n\tyes\n"}, "build_error"),
        Person("climbs out", script("exit 0") | {"../x": b"x"}, "refused", None),
    ]


def pack(files: Files, style: int) -> bytes:
    """As a zip or a tar, perhaps as saved on Windows and packed by Finder. No run bit survives."""
    if style % 2:
        files = {
            f"my compiler/{name}": text if b"\0" in text else text.replace(b"\n", b"\r\n")
            for name, text in files.items()
        } | {"__MACOSX/my compiler/._Makefile": b"\0\5", "my compiler/.DS_Store": b"\0\0"}
    packed = io.BytesIO()
    if style % 3:
        with zipfile.ZipFile(packed, "w") as archive:
            for name, text in files.items():
                archive.writestr(name, text)
    else:
        with tarfile.open(fileobj=packed, mode="w:gz", compresslevel=1) as tar:
            for name, text in files.items():
                entry = tarfile.TarInfo(name)
                entry.size = len(text)
                tar.addfile(entry, io.BytesIO(text))
    return packed.getvalue()
