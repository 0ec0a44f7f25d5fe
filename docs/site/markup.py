"""Turns a page's Markdown into HTML.

The pages are written for a Git host, so they are parsed as CommonMark with tables. MkDocs' own
parser reads another dialect, in which our lists and their folded answers fall apart.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from html import escape
from typing import Any
from urllib.parse import quote

from markdown_it import MarkdownIt
from markdown_it.token import Token
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexer import RegexLexer
from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Keyword, Name, Number, Punctuation, String, Text
from pygments.util import ClassNotFound

PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
ALIASES = {"h": "c", "ml": "ocaml"}
SHORT_CODE = 20  # letters; no line breaks in so few, as one would after the dashes of an option
POWER = re.compile(r"(?<=[\w)])\^(?:\(([^()]*)\)|([-−]?\w+))")


class UirLexer(RegexLexer):
    tokens = {  # noqa: RUF012
        "root": [
            (r"#.*", Comment),
            (r"%[\w.]+", Name.Variable),
            (r'"[^"\n]*"', String),
            (r"(\w+=)([^\s\[\]()]*)", Name.Attribute),
            (r"-?(\d[\w.+-]*|inf\b|nan\b)|true\b|false\b", Number),
            (r"\w+", Keyword),
            (r"[\[\]()=]", Punctuation),
            (r"\s+|.", Text),
        ]
    }


def code_html(text: str, language: str) -> str:
    try:
        lexer = (
            UirLexer() if language == "uir" else get_lexer_by_name(ALIASES.get(language, language))
        )
        inner = highlight(text, lexer, HtmlFormatter(nowrap=True))
    except ClassNotFound:
        inner = escape(text)
    return f'<div class="highlight"><pre><code>{inner}</code></pre></div>\n'


def raise_powers(html: str) -> str:
    """2^31 and 2^(n - 1) get real superscripts."""
    return POWER.sub(lambda match: f"<sup>{match[1] or match[2]}</sup>", html)


def raise_powers_in_prose(html: str) -> str:
    pieces = re.split(r"(<code.*?</code>|<(?:img|a|div) [^>]*>)", html, flags=re.DOTALL)
    return "".join(piece if i % 2 else raise_powers(piece) for i, piece in enumerate(pieces))


@dataclass
class Renderer:
    """Renders one page, and gathers its headings."""

    locate: Callable[[str], str | None]  # a link's place on the site, or None if it has none
    playground: str
    week: int | None
    figures: dict[str, str]  # HTML, by the heading that it goes above; each is removed once placed
    headings: list[Any] = field(default_factory=list)

    def render(self, markdown: str) -> str:
        tokens = PARSER.parse(markdown)
        for token, following in zip(tokens, [*tokens[1:], None], strict=True):
            if token.type == "heading_open" and following:
                self.heading(token, following)
            elif token.type in ("fence", "code_block"):
                become_html(token, self.block(token))
            elif token.children:
                self.inlines(token.children)
        return raise_powers_in_prose(PARSER.renderer.render(tokens, PARSER.options, {}))

    def heading(self, opening: Token, inline: Token) -> None:
        text = "".join(child.content for child in inline.children or [])
        stem = re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-")
        anchor, repeats = stem, 0
        while any(heading["id"] == anchor for heading in self.headings):
            repeats += 1
            anchor = f"{stem}-{repeats}"
        name = raise_powers(escape(text))
        self.headings.append({"level": int(opening.tag[1]), "id": anchor, "name": name})
        become_html(opening, f'{self.figures.pop(text, "")}<{opening.tag} id="{anchor}">')

        # The manual's examples are in the language of the section that they stand in.
        if opening.tag == "h2" and (week := re.match(r"Week (\d+):", text)):
            self.week = int(week[1])

    def block(self, token: Token) -> str:
        if token.type == "code_block":  # indented, as formulas are
            formula = raise_powers(escape(token.content))
            return f'<div class="highlight"><pre><code>{formula}</code></pre></div>\n'
        html = code_html(token.content, token.info)
        if token.info != "uir":
            return html
        week = f"week={self.week}&amp;" if self.week else ""
        link = f"{self.playground}#{week}program={quote(token.content, safe='')}"
        opener = f'<a class="play" href="{link}" data-search-exclude>Open in the playground</a>'
        return f'<div class="example">{html}{opener}</div>\n'

    def inlines(self, tokens: list[Token]) -> None:
        is_dropped = False
        for token in tokens:
            if token.type == "image":
                token.attrs["src"] = self.locate(str(token.attrs["src"])) or ""
                picture = PARSER.renderer.render([token], PARSER.options, {})
                become_html(token, f'<span class="picture">{picture}</span>')
            elif token.type == "code_inline" and len(token.content) <= SHORT_CODE:
                token.attrs["class"] = "whole"
            elif token.type == "link_open":
                place = self.locate(str(token.attrs["href"]))
                is_dropped = place is None
                if place is None:
                    become_html(token, '<span title="This is in your copy of the course.">')
                else:
                    token.attrs["href"] = place
            elif token.type == "link_close" and is_dropped:
                become_html(token, "</span>")


def become_html(token: Token, html: str) -> None:
    token.type, token.content, token.children = "html_inline", html, None
