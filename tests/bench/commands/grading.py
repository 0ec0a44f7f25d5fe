"""`uirlab grade` outside a workspace, and what uirlab does before any command."""

import json

from case import Command, Place, case

SUM = "%a = add {0} 1\n%b = add %a -1\n%t = assert %b {0}\n"


def grade(place: Place, week: int, body: str, *options: str, status: int = 0) -> Command:
    """Grades a shell script on the folder `tests`. In the script, $UIRC is the reference."""
    script = place.write("compile", f"#!/bin/sh\nUIRC='{place.uirc}'\n{body}\n", 0o755)
    words = [
        "grade",
        "--week",
        str(week),
        "--compiler",
        str(script),
        "--tests",
        "tests",
    ]
    return Command([place.uirlab, *words, *options], status)


def write_sums(count: int, place: Place) -> None:
    for number in range(count):
        place.write(f"tests/{number // 100}/sum_{number}.uir", SUM.format(number))


def grade_kernels(count: int, place: Place) -> Command:
    """Grades the reference on a course that has only this many render tests."""
    limits = {"seconds": 10, "memory_mib": 1024, "output_mib": 4, "build_seconds": 60}
    week = {
        "format": 1,
        "title": "Kernels",
        "points": {"render": 1000},
        "random_tests": {},
    }
    place.write("tests/week04-kernels/week.json", json.dumps(week | {"limits": limits}))
    for number in range(count):
        place.write(
            f"tests/week04-kernels/render/{number}.uir",
            f"%x = load (buffer {number + 5} slot=0 dtype=f32)\n%y = add (mul %x %x) %x\n",
        )
    words = [place.uirlab, "grade", "--week", "4", "--compiler", place.uirc]
    return Command([str(word) for word in words], environment={"UIRLAB_COURSE": str(place.folder)})


@case("uirlab --help")
def usage(_: int, place: Place) -> Command:
    return Command([place.uirlab, "--help"])


@case("uirlab --version")
def version(_: int, place: Place) -> Command:
    return Command([place.uirlab, "--version"])


@case("uirlab grade", "tests", small=3, usual=400)
def tests(size: int, place: Place) -> Command:
    write_sums(size, place)
    return grade(place, 1, 'exec "$UIRC" "$@"')


@case("uirlab grade --protocol batch", "tests", small=3, usual=400)
def batch(size: int, place: Place) -> Command:
    write_sums(size, place)
    return grade(place, 1, 'exec "$UIRC" "$@"', "--protocol", "batch")


@case("uirlab grade --json --junit", "failures, no two alike", small=3, usual=400)
def failures(size: int, place: Place) -> Command:
    write_sums(size, place)
    body = 'echo "todo: exercise 1.$$" >&2; exit 4'
    return grade(place, 1, body, "--json", "grade.json", "--junit", "grade.xml", status=1)


@case("uirlab grade", "commented lines in a test", small=10, usual=20_000)
def lines(size: int, place: Place) -> Command:
    chain = "".join(f"# Step {i}.\n%v{i + 1} = add %v{i} 1  # one more\n" for i in range(size))
    place.write("tests/chain.uir", f"%v0 = add 0 0\n{chain}%t = assert %v{size} {size}\n")
    return grade(place, 2, "exit 0")


@case("uirlab grade", "elements on stdout", small=10, usual=65_536)
def elements(size: int, place: Place) -> Command:
    place.write(
        "tests/a.uir",
        f"%t = assert (load (index (buffer {size} slot=0 dtype=i32) 0)) 0\n",
    )
    return grade(place, 2, f"yes '0 00000000' | head -{size}")


@case("uirlab grade", "bytes on stderr, in each of 40 crashes", small=100, usual=400_000)
def complaints(size: int, place: Place) -> Command:
    write_sums(40, place)
    return grade(place, 1, f'yes "$2:2: oh" | head -c {size} >&2; exit 9', status=1)


@case("uirlab grade", "new kernels", small=1, usual=50)
def kernels(size: int, place: Place) -> Command:
    return grade_kernels(size, place)


@case("uirlab grade", "entries in the cache", small=1, usual=5_000)
def crowded_cache(size: int, place: Place) -> Command:
    for number in range(size):
        place.write(f".cache/uirlab/kernels-format-1/{number:032x}", "An object file.")
    return grade_kernels(1, place)
