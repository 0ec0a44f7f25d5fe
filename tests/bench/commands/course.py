"""The tools of `uirlab course`, on a copy of week 1 that grows."""

import json
import shutil

from case import COURSE, Command, Place, case

WEEK = "week01-graphs"


def course(place: Place, *words: str, status: int = 0) -> Command:
    return Command([place.uirlab, "course", *words], status, {"UIRLAB_COURSE": "."})


def copy_week(place: Place) -> None:
    for part in "starter", "solutions", "tests", "lessons":
        shutil.copytree(COURSE / part / WEEK, place.folder / part / WEEK)
    shutil.copy(COURSE / "tests/standards.json", place.folder / "tests")


def replace_programs(place: Place, count: int) -> None:
    for kind in "run", "simplify":
        shutil.rmtree(place.folder / "tests" / WEEK / kind)
    for i in range(count):
        prefix, expected = ("mismatch_", -3) if i % 2 else ("", -4)
        text = f"# Rounds down.\n%a = div -7 2\n%c = assert (add %a {i}) {expected + i}\n"
        place.write(f"tests/{WEEK}/run/{prefix}floor_{i // 2}.uir", text)


def replace_bugs(place: Place, count: int) -> None:
    """Each is the week's first bug under a new name. A comment makes it a build of its own."""
    path = place.folder / "tests" / WEEK / "bugs.json"
    bug = next(bug for bug in json.loads(path.read_text())["bugs"] if "run/" in bug["caught_by"])
    edit = bug["replace"]
    bugs = [bug | {"name": f"bug_{i}", "replace": f"{edit} /* {i} */"} for i in range(count)]
    path.write_text(json.dumps({"format": 1, "bugs": bugs}))


@case("uirlab course stubs", "functions in a file", small=2, usual=200)
def stubs(size: int, place: Place) -> Command:
    copy_week(place)
    text = "// Made up.\n"
    for i in range(size // 2):
        text += f"\nstatic int helper_{i}(int x) {{\n    return x + {i};\n}}\n"
        text += f"\n// Exercise 1.{i}: add.\nint add_{i}(int x) {{\n    return helper_{i}(x);\n}}\n"
    place.write(f"solutions/{WEEK}/made_up.c", text)
    return course(place, "stubs")


@case("uirlab course lessons", "blocks in a page", small=2, usual=50)
def lessons(size: int, place: Place) -> Command:
    copy_week(place)
    place.write("sum.uir", "%c = assert (add 1 2) 3\n")
    markers = ["run: uirc show graph sum.uir", f"file: starter/{WEEK}/node.h Node"]
    page = "".join(f"Some words.\n\n<!-- {markers[i % 2]} -->\n\n" for i in range(size))
    return course(place, "lessons", str(place.write("page.md", page)))


@case("uirlab course unlocks", "test programs", small=2, usual=200)
def unlocks(size: int, place: Place) -> Command:
    copy_week(place)
    replace_programs(place, size)
    return course(place, "unlocks")


@case("uirlab course bugs", "planted bugs", small=1, usual=3)
def bugs(size: int, place: Place) -> Command:
    copy_week(place)
    replace_bugs(place, size)
    return course(place, "bugs")


@case("uirlab course plant", "one bug")
def plant(size: int, place: Place) -> Command:
    copy_week(place)
    replace_bugs(place, size)
    return course(place, "plant", "1", "bug_0", "planted")


# In these two, the made-up week falls short of the standards. Every check runs all the same.


@case("uirlab course check", "test programs", small=2, usual=1000)
def check_programs(size: int, place: Place) -> Command:
    copy_week(place)
    replace_programs(place, size)
    return course(place, "check", status=1)


@case("uirlab course check", "linked headings in a page", small=2, usual=200)
def check_pages(size: int, place: Place) -> Command:
    copy_week(place)
    page = "".join(f"## Part {i}\n\nSee [part {i // 2}](#part-{i // 2}).\n\n" for i in range(size))
    place.write(f"lessons/{WEEK}/99-long.md", page)
    return course(place, "check", status=1)
