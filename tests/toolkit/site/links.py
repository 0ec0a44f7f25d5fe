"""Follows every link of a built site, with no browser."""

from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit


class Page(HTMLParser):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self.anchors: set[str] = set()
        self.links: set[str] = set()
        self.examples: list[str] = []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        self.anchors.add(given.get("id", ""))
        self.links.update(given[name] for name in ("href", "src") if name in given)
        if given.get("class") == "play":
            self.examples.append(urlsplit(given["href"]).fragment)


def read(site: Path) -> dict[Path, Page]:
    # The page for missing addresses is a web server's, and links from the server's root.
    return {path: Page(path) for path in sorted(site.rglob("*.html")) if path.name != "404.html"}


def broken(site: Path, pages: dict[Path, Page]) -> list[str]:
    found = []
    for path, page in pages.items():
        for link in page.links:
            parts = urlsplit(link)
            if parts.scheme:
                continue
            target = (path.parent / unquote(parts.path)).resolve() if parts.path else path
            anchor = "" if "program=" in parts.fragment else unquote(parts.fragment)
            is_there = target.is_file() and target.is_relative_to(site)
            if not is_there or (anchor and anchor not in pages[target].anchors):
                found.append(f"{path.relative_to(site)}: {link}")
    return found
