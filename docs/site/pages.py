"""Which files of the course are on the site, where each goes, and in what order."""

import posixpath
import re
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from markup import PARSER
from mkdocs.exceptions import PluginError

ROOT = Path(__file__).resolve().parents[2]
PLAYGROUND = "playground.md"
PICTURES = {".svg", ".png", ".jpg", ".gif"}
SOURCES = {".uir", ".c", ".h", ".cu", ".wgsl", ".py", ".ml", ".sh", ".json"}


def names(folder: str, pattern: str) -> list[str]:
    return sorted(path.relative_to(ROOT).as_posix() for path in (ROOT / folder).glob(pattern))


def text_of(name: str) -> str:
    return (ROOT / name).read_text(encoding="utf-8-sig")


def title_of(markdown: str) -> str:
    match = re.search(r"^# (.*)", markdown, re.MULTILINE)
    return match[1].replace("`", "").strip() if match else "Untitled"


def week_of(name: str) -> int | None:
    match = re.search(r"\bweek(\d\d)-", name)
    return int(match[1]) if match else None


def target_of(page: str, link: str) -> str | None:
    """The file that a link leads to, from the course's root. None for an outside address."""
    parts = urlsplit(link)
    if parts.scheme or parts.netloc:
        return None
    if not parts.path:
        return page
    return posixpath.normpath(posixpath.join(posixpath.dirname(page), unquote(parts.path)))


def targets_in(page: str) -> list[str]:
    inlines = [child for block in PARSER.parse(text_of(page)) for child in block.children or []]
    links = [token.attrs.get("href") or token.attrs.get("src") for token in inlines]
    targets = [target for link in links if link and (target := target_of(page, str(link)))]
    for target in targets:
        if target.startswith(("..", "/")) or not (ROOT / target).exists():
            raise PluginError(f"{page} links to {target}, which is not in the course")
    return targets


def is_listed(name: str) -> bool:
    """Whether a linked file or folder gets a page. Nothing that gives an answer away does."""
    path = ROOT / name
    if "hidden" in name.split("/"):
        return False
    if path.is_dir():
        return name.startswith("lessons/")
    is_public = name.startswith(("lessons/", "starter/")) or path.suffix in (".uir", ".h")
    return is_public and path.suffix in SOURCES and not name.startswith("solutions/")


def listing(name: str) -> str:
    """Markdown that shows a source file, or all of those in a folder."""
    is_folder = (ROOT / name).is_dir()
    markdown = f"# `{posixpath.basename(name)}`\n\nThis is `{name}` in your copy of the course.\n"
    for each in names(name, "*") if is_folder else [name]:
        path = Path(each)
        if path.suffix in SOURCES:
            markdown += f"\n## `{path.name}`\n" if is_folder else ""
            markdown += f"\n`````{path.suffix[1:]}\n{text_of(each).rstrip()}\n`````\n"
    return markdown


def weeks() -> list[list[str]]:
    """Each week's pages: its contents, its lessons, its lab sheet."""
    return [
        sorted(names(folder, "*.md"), key=lambda name: not name.endswith("README.md"))
        for folder in names("lessons", "week*")
        if (ROOT / folder / "README.md").exists()
    ]


def manual() -> list[str]:
    """In the order of the README's last mention, which is its table of the manual."""
    order = {name: place for place, name in enumerate(targets_in("README.md"))}
    return [*sorted(names("docs", "*.md"), key=lambda name: order.get(name, 999)), "CHANGELOG.md"]


def written() -> list[str]:
    return ["README.md", *names("lessons", "**/*.md"), *manual()]


def navigation() -> list[Any]:
    lessons = [{title_of(text_of(week[0])): week} for week in weeks()]
    return [
        {"Home": "README.md"},
        {"Lessons": ["lessons/README.md", *lessons]},
        {"Playground": PLAYGROUND},
        {"Manual": manual()},
    ]
