"""Grades a made-up class on week 1, from a Canvas download, and checks every row of the result.

usage: right.py FOLDER [BUILD [STUDENTS]]

The class is kept in FOLDER, so after an interruption the same command carries on.
"""

import csv
import json
import subprocess
import sys
import zipfile
from collections import Counter
from pathlib import Path

from people import COURSE, Person, others, pack, solved, with_bug

SEED = "7305518293340177"
FIRST_ID = 5000


def make_people(uirlab: Path, folder: Path, count: int) -> list[Person]:
    rest = others(uirlab, folder)
    people = []
    for number in range(count):
        if number % 5 == 0:
            people.append(Person("honest", solved(uirlab, 1), scores=range(1000, 1001)))
        elif number % 10 == 1:
            people.append(with_bug(uirlab, number // 10))
        else:
            rest.append(rest.pop(0))
            people.append(Person(**vars(rest[-1])))
    people[5] = Person("late", people[5].files, "late", range(800, 801))
    people[10] = Person("missing", {}, "missing", None)
    people[15] = Person("twice", people[15].files, "duplicate", None)
    people[20].kind, people[20].status = "not enrolled", "unmatched"
    return people


def write_class(people: list[Person], folder: Path) -> None:
    rows = ["Student,ID,Section,Week 1 (77)", "    Points Possible,,,50.00"]
    with zipfile.ZipFile(folder / "download.zip", "w") as download:
        for number, person in enumerate(people):
            name = f"madeup{number}{'_LATE' * (person.kind == 'late')}_{FIRST_ID + number}"
            files = person.files | {"NOTES": f"{number}\n".encode()}  # or all would be one
            for copy in range({"missing": 0, "twice": 2}.get(person.kind, 1)):
                download.writestr(f"{name}_{copy}_work.tar-1.gz", pack(files, number // 5 + copy))
            if person.status != "unmatched":
                rows.append(f'"Up, Made {number}",{FIRST_ID + number},A,')
    (folder / "gradebook.csv").write_text("\n".join(rows) + "\n")
    limits = {"seconds": 1, "memory_mib": 128}
    policy = {"format": 1, "seed": SEED, "late": {"flat_percent": 20}, "limits": limits}
    (folder / "policy.json").write_text(json.dumps(policy))


def is_right(person: Person, row: dict[str, str], cell: str | None, feedback: Path) -> bool:
    tests = json.loads((feedback / "result.json").read_text())["tests"]
    failed = [test for test in tests if test["status"] != "pass"]
    score = int(row["score"]) if row["score"] else None
    wanted_cell = "" if score is None else f"{score * 5 // 100}.{score * 5 % 100:02d}"
    return (
        row["status"] == person.status
        and (score is None if person.scores is None else score in person.scores)
        and cell == (None if person.status == "unmatched" else wanted_cell)
        and person.flag in row["flags"]
        and person.test_status in ["", *(test["status"] for test in failed)]
        and (not person.failing_test or any(person.failing_test in t["name"] for t in failed))
        and all(SEED not in file.read_text() for file in feedback.iterdir())
    )


def read_csv(path: Path, key: str) -> dict[str, dict[str, str]]:
    with path.open(newline="") as file:
        return {row[key]: row for row in csv.DictReader(file)}


def main() -> int:
    folder = Path(sys.argv[1]).resolve()
    uirlab = Path(sys.argv[2] if len(sys.argv) > 2 else COURSE / "build").resolve() / "uirlab"
    people = make_people(uirlab, folder, int(sys.argv[3]) if len(sys.argv) > 3 else 200)
    folder.mkdir(parents=True, exist_ok=True)
    if not (folder / "policy.json").exists():
        write_class(people, folder)
    options = ["--week=1", "--out=out", "--roster=gradebook.csv", "--policy=policy.json"]
    subprocess.run([str(uirlab), "class", "download.zip", *options], cwd=folder, check=True)

    rows = read_csv(folder / "out/grades.csv", "id")
    upload = read_csv(folder / "out/upload.csv", "ID")
    wrong = (len(rows) != len(people)) + (folder / "forged").exists()
    for number, person in enumerate(people):
        key = str(FIRST_ID + number)
        cell = upload[key]["Week 1 (77)"] if key in upload else None
        if not is_right(person, rows[key], cell, folder / "out/feedback" / key):
            print(f"WRONG: {person.kind}: {rows[key]}")
            wrong += 1
    print(", ".join(f"{n} {kind}" for kind, n in Counter(p.kind for p in people).most_common()))
    print(f"{len(people)} students, {wrong} graded wrongly")
    return int(wrong > 0)


if __name__ == "__main__":
    sys.exit(main())
