"""MkDocs' hooks: the course's pages go in from where they lie, with the playground's compiler."""

import base64
import json
import os
import posixpath
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import figures
import pages
from markdown.extensions.toc import nest_toc_tokens
from markup import Renderer
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import get_toc

HERE = Path(__file__).parent


def on_config(config: MkDocsConfig) -> None:
    config.nav = pages.navigation()


def on_files(files: Files, config: MkDocsConfig) -> None:
    def add(name: str, content: str | bytes, inclusion: InclusionLevel) -> None:
        files.append(File.generated(config, name, content=content, inclusion=inclusion))

    written = pages.written()
    for name in written:
        add(name, pages.text_of(name), InclusionLevel.INCLUDED)
    for name in sorted({target for page in written for target in pages.targets_in(page)}):
        if Path(name).suffix in pages.PICTURES:
            add(name, (pages.ROOT / name).read_bytes(), InclusionLevel.INCLUDED)
        elif f"{name}/README.md" not in written and pages.is_listed(name):
            hidden = "---\nsearch: {exclude: true}\nhide: [navigation]\n---\n"
            add(f"{name}.md", hidden + pages.listing(name), InclusionLevel.NOT_IN_NAV)
    add(pages.PLAYGROUND, (HERE / "playground.md").read_text("utf-8"), InclusionLevel.INCLUDED)

    # A page that was opened as a file may not fetch, but it may load a script.
    module = base64.b64encode(Path(os.environ["PLAYGROUND"]).read_bytes()).decode()
    add("uirc.js", f'window.UIRC_WASM = "{module}";\n', InclusionLevel.INCLUDED)
    worker = next(
        file for file in files if file.name.startswith("search.") and file.is_javascript()
    )
    add("search-worker.js", search_worker(worker.content_string), InclusionLevel.INCLUDED)


def search_worker(text: str) -> str:
    return f"window.SEARCH_WORKER = {json.dumps(text.split('//# sourceMappingURL')[0])};\n"


def on_page_markdown(markdown: str, page: Page, **_: Any) -> str:
    """Keeps the Markdown from MkDocs' parser, for on_page_content."""
    page.meta.update(title=pages.title_of(markdown), markdown=markdown)
    return ""


def on_page_content(html: str, page: Page, files: Files, **_: Any) -> str:
    name = page.file.src_uri

    def locate(link: str) -> str | None:
        target = pages.target_of(name, link)
        if target is None:
            return link
        for candidate in (target, posixpath.normpath(f"{target}/README.md"), f"{target}.md"):
            if file := files.get_file_from_path(candidate):
                anchor = urlsplit(link).fragment
                return file.url_relative_to(page.file) + (f"#{anchor}" if anchor else "")
        return None

    playground = locate(posixpath.relpath(pages.PLAYGROUND, posixpath.dirname(name) or "."))
    own = {each["above"]: figures.html_of(each) for each in figures.read() if each["page"] == name}
    renderer = Renderer(locate, playground or "", pages.week_of(name), own)
    html = renderer.render(page.meta["markdown"])
    for heading in renderer.figures:
        raise PluginError(f'figures.json puts a figure above "{heading}", which {name} lacks')
    nested: list[Any] = nest_toc_tokens(renderer.headings)
    page.toc = get_toc(nested)
    return html
