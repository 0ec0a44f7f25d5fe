"""The oracle's queries, the commands that debug a compiler with them, and handouts."""

import hashlib
import json
import shutil
import struct
from collections.abc import Callable
from pathlib import Path

from case import COURSE, Command, Place, Skip, case

FINISH = "%check = assert (after 0 %done) 0"


def chain(size: int) -> list[str]:
    lines = ["%out = buffer [] slot=0 dtype=f32", "%v0 = load (buffer [] slot=1 dtype=f32)"]
    lines += [f"%v{i + 1} = {'max' if i % 2 else 'add'} %v{i} {i % 9}.0" for i in range(size)]
    return [*lines, f"%done = store %out %v{size}"]


def elements(size: int) -> list[str]:
    x = f"(buffer [{size} 2] slot=1 dtype=f32)"
    return [f"%done = store (buffer [2 {size}] slot=0 dtype=f32) (permute (add {x} 1.0) [1 0])"]


def buffers(size: int) -> list[str]:
    lines = [
        f"%b{i} = buffer [] slot={i} dtype=f32\n%e{i} = store %b{i} (add %b{i} {i}.0)"
        for i in range(size)
    ]
    return [*lines, f"%done = after %e0 {' '.join(f'%e{i}' for i in range(size))}"]


def calls(size: int) -> list[str]:
    lines = ["%x = param [] slot=0 dtype=i32 addrspace=ALU", "%b = buffer [] slot=0 dtype=i32"]
    lines += ["%v0 = load %b"]
    lines += [f"%v{i + 1} = call (xor (mul %x 3) {i}) %v{i}" for i in range(size)]
    return [*lines, f"%done = store %b %v{size}"]


def trips(size: int) -> list[str]:
    return [
        f"%b = buffer 8 slot=0 dtype=i32\n%i = range {size} slot=0\n%at = index %b (mod %i 8)",
        "%done = end (store %at (add (mul %at 3) %i)) %i",
    ]


def loops(size: int) -> list[str]:
    lines = ["%b = buffer 4 slot=0 dtype=i32", "%e0 = store %b 0"]
    for i in range(size):
        lines += [f"%i{i} = range 4 slot={i}", f"%at{i} = index (after %b %e{i}) %i{i}"]
        lines += [f"%e{i + 1} = end (store %at{i} (add %at{i} {i})) %i{i}"]
    return [*lines, f"%done = %e{size}"]


def stores_to_a_view(size: int) -> list[str]:
    lines = ["%m0 = shrink (buffer 16 slot=0 dtype=i32) 4 8"]
    lines += [f"%m{i + 1} = after %m{i} (store (index %m{i} {i % 8}) {i})" for i in range(size)]
    return [*lines, f"%done = store %m{size} 0"]


Program = Callable[[int], list[str]]
GROWING: list[tuple[Program, str, int]] = [
    (chain, "nodes in a chain", 10_000),
    (elements, "rows of two elements", 100_000),
    (buffers, "buffers", 1_000),
    (calls, "calls", 3_000),
    (trips, "trips of a loop", 300_000),
    (loops, "loops in a row", 1_000),
    (stores_to_a_view, "stores to one view", 2_000),
]


def write(place: Place, lines: list[str]) -> Path:
    return place.write("program.uir", "\n".join([*lines, FINISH, ""]))


def add_query(query: str, program: Program, unit: str, usual: int) -> None:
    @case(f"uirc oracle {query}", unit, small=2, usual=usual)
    def ask(size: int, place: Place) -> Command:
        return Command([place.uirc, "oracle", *query.split(), write(place, program(size))])


for growing in GROWING:
    for name in ("expect", "trial 1 moderate", "freeze 1 edge"):
        add_query(name, *growing)
    # `explain` asks this only of small programs.
    add_query("suspect 1", growing[0], growing[1], growing[2] // 10)
add_query("signature", *GROWING[2])
add_query("exact", *GROWING[1])
add_query("trial 1 exact", *GROWING[1])


@case("uirc oracle call", "rows of two elements", small=2, usual=100_000)
def call(size: int, place: Place) -> Command:
    inputs = place.write("inputs", struct.pack("f", 1.5) * 4 * size + bytes(4))
    return Command([place.uirc, "oracle", "call", write(place, elements(size)), inputs])


@case("uirc oracle judge-simplify", "nodes in the body", small=2, usual=200)
def judge(size: int, place: Place) -> Command:
    lines = ["%v0 = param [] slot=0 dtype=i32 addrspace=ALU"]
    lines += [f"%v{i + 1} = {'xor' if i % 2 else 'add'} %v{i} {i}" for i in range(size)]
    program = place.write("program.uir", "\n".join([*lines, f"%root = call %v{size} 1"]))
    return Command([place.uirc, "oracle", "judge-simplify", 1, 0, program, program])


def add_generate(kind: str, usual: int) -> None:
    @case(f"uirc oracle generate {kind}", "tests", usual=usual)
    def generate(size: int, place: Place) -> Command:
        return Command([place.uirc, "oracle", "generate", kind, 1, size, "tests"])


add_generate("run", 200)
add_generate("render", 20)
add_generate("simplify", 200)


def with_a_fault(lines: list[str]) -> list[str]:
    """Adds the program's only `shl`, on which the commands below go wrong."""
    lines = [line.replace("%done =", "%rest =") for line in lines]
    out = "%own = buffer [] slot=99999 dtype=i32 data=[3]"
    return [*lines, out, "%done = after %rest (store %own (shl %own (after 2 %rest)))"]


def add_shrink(program: Program, unit: str, usual: int) -> None:
    @case("uirc oracle shrink", unit, small=2, usual=usual // 10)
    def shrink(size: int, place: Place) -> Command:
        path = write(place, with_a_fault(program(size)))
        return Command([place.uirc, "oracle", "shrink", path, "grep", "-q", "shl"])


for growing in GROWING:
    add_shrink(*growing)


@case("uirlab explain", "nodes in the failing program", small=2, usual=300)
def explain(size: int, place: Place) -> Command:
    misread = f"""sed s/shl/xor/ "$2" > "$2.new" && mv "$2.new" "$2"
exec '{place.uirc}' --interpret "$@"\n"""
    place.write("compile", f"#!/bin/sh\n{misread}", 0o755)
    path = write(place, with_a_fault(chain(size)))
    return Command([place.uirlab, "explain", path, "--week", 6], status=1)


@case("uirlab fuzz", "programs of week 3", usual=20)
def fuzz(size: int, place: Place) -> Command:
    options = ["--week", "3", "--seed", "1", "--compiler"]
    return Command([place.uirlab, "fuzz", *options, place.uirc, "--count", size])


@case("uirlab export handout", "weeks", usual=1)
def handout(size: int, place: Place) -> Command:
    """Only the first export from a checkout builds the reference, and that one is not timed."""
    if not shutil.which("wasm2c"):
        raise Skip("it needs `make setup-handout`")
    command = Command([place.uirlab, "export", "handout", "--week", size])
    place.run(command)
    return command


def write_handout(place: Place, name: str, week: int, size: int) -> None:
    """Of the course's own starter code, and `size` lessons. Its Makefile builds nothing."""
    files = {f"lessons/{i}.md": f"Lesson {i} of {name}\n".encode() * 100 for i in range(size)}
    files["Makefile"] = b"all:\n"
    weeks = [f"week{number:02}-*" for number in range(1, week + 1)]
    patterns = [each for at in weeks for each in (f"starter/{at}/*", f"tests/{at}/*.json")]
    patterns += [f"tests/{at}/exercises/*" for at in weeks]
    for pattern in [*patterns, "grader/workspace/**/*"]:
        for path in filter(Path.is_file, COURSE.glob(pattern)):
            files[str(path.relative_to(COURSE))] = path.read_bytes()
    hashes = {path: hashlib.sha1(contents).hexdigest() for path, contents in files.items()}
    manifest = {"format": 1, "week": week, "exported": "2000", "files": hashes}
    for each, contents in (files | {"handout.json": json.dumps(manifest).encode()}).items():
        place.write(f"{name}/{each}", contents)


@case("uirlab update", "files that change", usual=1_000)
def update(size: int, place: Place) -> Command:
    write_handout(place, "course", 1, size)
    write_handout(place, "new", 2, size)
    uirlab = place.write("course/build/uirlab", place.uirlab.read_bytes(), 0o755)
    place.write("course/build/uirc", place.uirc.read_bytes(), 0o755)
    place.run(Command([uirlab, "new", "mine"]))
    archive = shutil.make_archive(str(place.folder / "new"), "zip", place.folder / "new")
    return Command([uirlab, "update", archive, "mine"])
