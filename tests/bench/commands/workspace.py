"""A student's daily commands. A workspace in week 10 has some 600 files, and 2 MB."""

import shutil

from case import COURSE, Command, Place, case

FILES = "more files of 4 KB"

# Ends when the first report is complete.
WATCH = """
mkfifo .report
"$0" watch mine > .report &
while read -r line && [ "${line#Waiting}" = "$line" ]; do :; done < .report
kill $! && wait
"""


def start(size: int, place: Place, *, solved: bool = False) -> None:
    place.run(Command([place.uirlab, "new", "mine"]))
    for number in range(size):
        place.write(f"mine/more/{number // 50}/{number}.h", f"// Header {number:8}.\n" * 200)
    if solved:
        week = "week01-graphs"
        shutil.copytree(
            COURSE / "solutions" / week,
            place.folder / "mine" / week,
            dirs_exist_ok=True,
        )


def after_a_save(size: int, place: Place, *, solved: bool = False) -> None:
    start(size, place, solved=solved)
    place.run(Command([place.uirlab, "status", "mine"]))
    with (place.folder / "mine/week01-graphs/lexer.c").open("a") as lexer:
        lexer.write("// Saved again.\n")


@case("uirlab new", "week", usual=1)
def new(size: int, place: Place) -> Command:
    return Command([place.uirlab, "new", "mine", "--week", size])


@case("uirlab next", FILES, usual=600)
def next_week(size: int, place: Place) -> Command:
    start(size, place)
    return Command([place.uirlab, "next", "mine"])


@case("uirlab borrow", FILES, usual=600)
def borrow(size: int, place: Place) -> Command:
    start(size, place)
    return Command([place.uirlab, "borrow", "1", "mine"])


@case("uirlab status", FILES, usual=600)
def status(size: int, place: Place) -> Command:
    after_a_save(size, place)
    return Command([place.uirlab, "status", "mine"])


@case("uirlab hint", FILES, usual=600)
def hint(size: int, place: Place) -> Command:
    after_a_save(size, place)
    return Command([place.uirlab, "hint", "mine"])


@case("uirlab watch", FILES, usual=600)
def watch(size: int, place: Place) -> Command:
    after_a_save(size, place)
    return Command(["sh", "-c", WATCH, place.uirlab])


@case("uirlab grade", f"{FILES} in a workspace", usual=600)
def grade(size: int, place: Place) -> Command:
    after_a_save(size, place, solved=True)
    return Command([place.uirlab, "grade", "mine"])


@case("uirlab pack", FILES, usual=600)
def pack(size: int, place: Place) -> Command:
    start(size, place, solved=True)
    return Command([place.uirlab, "pack", "mine"])


@case("uirlab doctor")
def doctor(_: int, place: Place) -> Command:
    return Command([place.uirlab, "doctor"])
