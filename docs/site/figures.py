"""Reads figures.json, and runs the reference for the figures that step through its output."""

import json
import os
import shlex
import subprocess
from html import escape
from pathlib import Path
from typing import Any

from markup import code_html
from mkdocs.exceptions import PluginError
from pages import ROOT, text_of, week_of

FORMAT = 1


def read() -> list[dict[str, Any]]:
    table = json.loads(Path(__file__).with_name("figures.json").read_text(encoding="utf-8"))
    if table.get("format") != FORMAT:
        raise PluginError(f"figures.json must have format {FORMAT}")
    figures: list[dict[str, Any]] = table["figures"]
    for figure in figures:
        if not (ROOT / figure["page"]).is_file():
            raise PluginError(f"figures.json names {figure['page']}, which is not in the course")
    return figures


def uirc(page: str, command: str, program: str) -> str:
    words = [os.environ["UIRC"], f"--week={max(week_of(page) or 0, 1)}", *shlex.split(command)]
    folder = (ROOT / page).parent
    done = subprocess.run(
        [*words, program], cwd=folder, capture_output=True, text=True, check=False
    )
    if done.returncode != 0:
        raise PluginError(f"for a figure in {page}, `uirc {command}` says: {done.stderr}")
    return done.stdout


def source(page: str, program: str) -> str:
    return code_html(text_of(str(Path(page).parent / program)), "uir")


def stages(figure: dict[str, Any]) -> list[dict[str, str]]:
    page, program = figure["page"], figure["program"]
    steps = []
    for step in figure["steps"]:
        if "command" in step:
            html = code_html(uirc(page, step["command"], program), step["language"])
        else:
            html = source(page, program)
        steps.append({"title": step["title"], "note": step["note"], "html": html})
    return steps


def rewrites(page: str, program: str) -> dict[str, Any]:
    lines = uirc(page, "show rewrites", program).splitlines()
    steps = [
        [rule, *change.strip().split("  =>  ")]
        for rule, change in zip(lines[::2], lines[1::2], strict=True)
    ]
    return {"name": Path(program).name, "html": source(page, program), "steps": steps}


def html_of(figure: dict[str, Any]) -> str:
    """An empty frame, with the data that figures.js draws in it."""
    data = {**figure, "week": week_of(figure["page"]) or None}
    if figure["kind"] == "stages":
        data["steps"] = stages(figure)
    elif figure["kind"] == "rewrites":
        data["programs"] = [rewrites(figure["page"], name) for name in figure["programs"]]
    return f'<div class="figure" data-figure="{escape(json.dumps(data))}"></div>\n'
