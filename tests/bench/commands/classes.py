"""The instructor's commands: class, replay, pool and the exports.

The students are made up. Their compilers only exit, on a course of a few tests, so that what is
timed is the handling of a class.
"""

import io
import json
import math
import random
import shutil
import zipfile

from case import COURSE, Command, Place, Skip, case

Files = dict[str, str]
FIRST_ID = 500_000
OWN_COURSE = {"UIRLAB_COURSE": "course"}
CLASS = ["class", "download.zip", "--week", "1", "--out", "out"]


def sum_of(number: int) -> str:
    return f"%sum = add {number} 7\n%test = assert %sum {number + 7}\n"


def write_pairs(place: Place, folder: str, count: int) -> None:
    for number in range(count):
        place.write(f"{folder}/run/sum{number}.uir", sum_of(number))
        place.write(f"{folder}/run/rejected_sum{number}.uir", f"%sum = add {number} true\n")


def write_course(place: Place, pairs: int = 2) -> None:
    week = "tests/week01-graphs"
    settings = json.loads((COURSE / week / "week.json").read_text())
    settings |= {"points": {"run": 1000}, "random_tests": {}}
    place.write(f"course/{week}/week.json", json.dumps(settings))
    write_pairs(place, f"course/{week}", pairs)


def compiler(number: int) -> Files:
    return {"compile": f"#!/bin/sh\nexit 0 # {number}\n"}


def source(size: int, seed: int) -> str:
    draw = random.Random(seed)
    lines = (
        f"    total_{draw.randrange(999)} += weight({draw.random()});\n" for _ in range(size // 44)
    )
    return "".join(lines)


def zipped(files: Files | dict[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return packed.getvalue()


def write_download(place: Place, work: list[Files], one_student: bool = False) -> None:
    """As Canvas names the files."""
    handins = {
        f"madeup_{FIRST_ID + (0 if one_student else number)}_{number}_work.zip": zipped(files)
        for number, files in enumerate(work)
    }
    place.write("download.zip", zipped(handins))


def write_gradebook(place: Place, rows: int, assignments: int = 10) -> None:
    titles = "".join(f",Week {number} ({900 + number})" for number in range(1, assignments + 1))
    lines = [f"Student,ID,SIS Login ID,Section{titles}", "Points Possible,,," + ",50" * assignments]
    lines += [
        f'"Up, Made {n}",{FIRST_ID + n},made{n},A' + ",7.5" * assignments for n in range(rows)
    ]
    place.write("gradebook.csv", "\r\n".join(lines) + "\r\n")


def grade(place: Place, work: list[Files], *options: str, pairs: int = 2) -> Command:
    write_course(place, pairs)
    write_download(place, work)
    return Command([place.uirlab, *CLASS, *options], environment=OWN_COURSE)


ROSTER = ("--roster", "gradebook.csv", "--column", "Week 1")


@case("uirlab class", "students", usual=40)
def students(size: int, place: Place) -> Command:
    write_gradebook(place, size)
    return grade(place, [compiler(number) for number in range(size)], *ROSTER)


@case("uirlab class", "students, run again", usual=20)
def second_run(size: int, place: Place) -> Command:
    command = students(size, place)
    place.run(command)
    return command


@case("uirlab class", "tests, run again", small=2, usual=400)
def second_run_of_tests(size: int, place: Place) -> Command:
    command = grade(place, [compiler(0)], pairs=size // 2)
    place.run(command)
    return command


@case("uirlab class", "rows of a roster, with times and extensions", usual=1000)
def rows(size: int, place: Place) -> Command:
    write_gradebook(place, size)
    ids = range(FIRST_ID, FIRST_ID + size)
    place.write(
        "times.csv", "id,time\n" + "".join(f"{n},3 Feb 2027 9:{n % 60:02} PM\n" for n in ids)
    )
    extensions = dict.fromkeys(map(str, ids), "2027-02-06 23:59")
    policy = {"deadline": "2027-02-03 23:59", "times": "times.csv", "extensions": extensions}
    place.write("policy.json", json.dumps({"format": 1} | policy))
    return grade(place, [compiler(0)], *ROSTER, "--policy", "policy.json")


@case("uirlab class", "files in a submission", usual=900)
def files(size: int, place: Place) -> Command:
    work = {f"part{number % 30}/file{number}.c": source(1000, number) for number in range(size)}
    return grade(place, [compiler(0) | work])


@case("uirlab class", "KiB in a submission", usual=3000)
def kibibytes(size: int, place: Place) -> Command:
    return grade(place, [compiler(0) | {"main.c": source(1024 * size, 0)}])


@case("uirlab class", "submissions of one student", small=2, usual=10)
def resubmissions(size: int, place: Place) -> Command:
    command = grade(place, [])
    write_download(place, [compiler(number) for number in range(size)], one_student=True)
    return command


@case("uirlab replay", "tests", small=2, usual=400)
def replay(size: int, place: Place) -> Command:
    place.run(grade(place, [compiler(0)], pairs=size // 2))
    return Command([place.uirlab, "replay", "out", FIRST_ID, "sum0"], environment=OWN_COURSE)


def own_tests(first: int, count: int) -> Files:
    return {f"tests/own{n}.uir": sum_of(100 + n) for n in range(first, first + count)}


def pool(place: Place, work: list[Files]) -> Command:
    write_course(place)
    write_download(place, work)
    words = ["pool", *CLASS[1:], "--most", "1000", "--bug-points", "0"]
    return Command([place.uirlab, *words], environment=OWN_COURSE)


@case("uirlab pool", "compilers, on 10 tests", usual=10)
def pool_compilers(size: int, place: Place) -> Command:
    return pool(place, [compiler(number) | own_tests(0, 10) for number in range(size)])


@case("uirlab pool", "pairs of an author of 5 tests and a compiler", usual=100)
def pool_authors(size: int, place: Place) -> Command:
    return pool(place, [compiler(n) | own_tests(5 * n, 5) for n in range(math.isqrt(size))])


@case("uirlab pool", "tests, for two compilers", usual=100)
def pool_tests(size: int, place: Place) -> Command:
    return pool(place, [compiler(0) | own_tests(0, size), compiler(1)])


@case("uirlab pool --check", "tests", usual=20)
def pool_check(size: int, place: Place) -> Command:
    for name, text in own_tests(0, size).items():
        place.write(f"mine/{name}", text)
    return Command([place.uirlab, "pool", "--check", "mine", "--week", 1, "--most", 1000])


def export_bundle(platform: str, hidden_tests: int, place: Place) -> Command:
    write_pairs(place, "hidden", hidden_tests // 2)
    place.write("policy.json", json.dumps({"format": 1, "hidden_tests": "hidden"}))
    return Command([place.uirlab, "export", platform, "--week", 1, "--policy", "policy.json"])


@case("uirlab export gradescope", "hidden tests", small=2, usual=200)
def gradescope(size: int, place: Place) -> Command:
    return export_bundle("gradescope", size, place)


@case("uirlab export autolab", "hidden tests", small=2, usual=200)
def autolab(size: int, place: Place) -> Command:
    return export_bundle("autolab", size, place)


@case("uirlab export results", "tests", small=2, usual=400)
def results(size: int, place: Place) -> Command:
    write_course(place, size // 2)
    settings = {"format": 1, "platform": "gradescope", "week": 1, "seconds": 600}
    place.write("bundle/bundle.json", json.dumps(settings))
    place.write("bundle/policy.json", json.dumps({"format": 1, "seed": 5}))
    place.write("work/compile", compiler(0)["compile"])
    words = ["export", "results", "bundle", "work", "--out", "results.json"]
    return Command([place.uirlab, *words], environment=OWN_COURSE)


@case("uirlab export similarity", "students with 10 files", usual=100)
def similarity(size: int, place: Place) -> Command:
    work = [{f"part{n}.c": source(4000, 10 * s + n) for n in range(10)} for s in range(size)]
    write_download(place, work)
    return Command([place.uirlab, "export", "similarity", "download.zip"])


@case("uirlab export handout", "week 1, with the WebAssembly built")
def handout(size: int, place: Place) -> Command:
    if not shutil.which("wasm2c"):
        raise Skip("`make setup-handout` installs wasm2c")
    command = Command([place.uirlab, "export", "handout", "--week", 1])
    place.run(command)
    return command
