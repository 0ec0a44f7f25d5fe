"""Draws report.svg, the README's picture: a real grade of a workspace that has one planted bug.

usage: report.py BUILD [--check]

With --check it writes nothing, and fails if the grader no longer prints what the picture shows.
"""

import html
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PICTURE = Path(__file__).with_suffix(".svg")
WEEKS = ["week01-graphs", "week02-runtime"]
BUG = "lost_sign_of_zero"
COMMAND = "uirlab grade"

CELL_WIDTH, CELL_HEIGHT, MARGIN = 7.83, 17, 16
STYLES = {
    "0": "",
    "1": 'font-weight="bold" fill="#ffffff"',
    "2": 'fill="#9198a1"',
    "1;31": 'font-weight="bold" fill="#ff7b72"',
    "1;32": 'font-weight="bold" fill="#56d364"',
}
ESCAPE = re.compile(r"\x1b\[([\d;]+)m")


def plant_bug(workspace: Path) -> None:
    bugs = json.loads((ROOT / "tests" / WEEKS[-1] / "bugs.json").read_text())["bugs"]
    bug = next(bug for bug in bugs if bug["name"] == BUG)
    source = workspace / WEEKS[-1] / bug["file"]
    source.write_text(source.read_text().replace(bug["find"], bug["replace"]))


def grade_in_terminal(build: Path, home: Path) -> str:
    environment = {"HOME": str(home), "PATH": f"{build}:{os.environ['PATH']}", "TERM": "xterm"}

    def run(command: str, folder: Path) -> str:
        # `script` gives the command a terminal, and so its colours.
        words = ["script", "--quiet", "--command", command, "/dev/null"]
        return subprocess.check_output(
            words, cwd=folder, env=environment, stdin=subprocess.DEVNULL
        ).decode()

    workspace = home / "my-compiler"
    run(f"uirlab new {workspace.name} --week {len(WEEKS)}", home)
    run("uirlab borrow --undo 1", workspace)
    for week in WEEKS:
        shutil.copytree(ROOT / "solutions" / week, workspace / week, dirs_exist_ok=True)
    plant_bug(workspace)
    return run(COMMAND, workspace).replace(str(home), "~").replace(str(ROOT), "~/uirlab")


def draw_line(row: int, line: str) -> str:
    # SVG would run plain spaces together.
    pieces = ["0", *ESCAPE.split(line.replace(" ", "\N{NO-BREAK SPACE}"))]
    spans = "".join(
        f"<tspan {STYLES[style]}>{html.escape(text)}</tspan>"
        for style, text in zip(pieces[::2], pieces[1::2])
        if text
    )
    return f'<text x="{MARGIN}" y="{MARGIN + 12 + row * CELL_HEIGHT}">{spans}</text>\n'


def draw(output: str) -> str:
    # The progress bar is drawn over itself, and then wiped.
    report = output.replace("\r\n", "\n").rpartition("\r")[2]
    lines = [f"$ \x1b[1m{COMMAND}", *report.splitlines()]
    width = round(max(len(ESCAPE.sub("", line)) for line in lines) * CELL_WIDTH) + 2 * MARGIN
    height = len(lines) * CELL_HEIGHT + 2 * MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" fill="#e6edf3" font-size="13" '
        'font-family="Menlo, DejaVu Sans Mono, Consolas, monospace">\n'
        '<rect width="100%" height="100%" rx="8" fill="#161b22"/>\n'
        + "".join(draw_line(row, line) for row, line in enumerate(lines))
        + "</svg>\n"
    )


def steady(picture: str) -> str:
    """Without the running time and the cache's key, which differ between machines."""
    return re.sub(r"in\s[\d.]+\ss|[0-9a-f]{32}", "", picture)


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        picture = draw(grade_in_terminal(Path(sys.argv[1]).resolve(), Path(home)))
    if "--check" not in sys.argv:
        PICTURE.write_text(picture, encoding="utf-8")
    elif steady(picture) != steady(PICTURE.read_text(encoding="utf-8")):
        sys.exit(f"{PICTURE.name} is out of date. Run: python3 {sys.argv[0]} {sys.argv[1]}")


if __name__ == "__main__":
    main()
