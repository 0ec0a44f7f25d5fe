"""Tries a built site in headless Chromium, opened from files as a reader with no network would."""

import argparse
import re
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs, quote

import links
from playwright.sync_api import Locator, Page, expect, sync_playwright

ROOT = Path(__file__).resolve().parents[3]
EMPTY_INDEX = "var __index = {config: {lang: ['en'], separator: ' ', pipeline: []}, docs: []}"

# It is valid, and the interpreter would need minutes for it.
RUNAWAY = """%sum = buffer [] slot=0 dtype=i32
%i = range 2000000000 slot=0
%loop = end (store %sum (add (load (after %sum %i)) %i)) %i
"""


@dataclass
class Visit:
    page: Page
    site: Path
    uirc: Path
    built: dict[Path, links.Page]

    def open(self, name: str | Path, fragment: str = "") -> None:
        self.page.goto((self.site / name).as_uri() + fragment)

    def figure(self, kind: str) -> Locator:
        mark = f"&quot;kind&quot;: &quot;{kind}&quot;"
        self.open(next(path for path in self.built if mark in path.read_text(encoding="utf-8")))
        return self.page.locator(f"#{kind}-figure")


def press(within: Page | Locator, name: str) -> None:
    within.get_by_role("button", name=name, exact=True).click()


def check_links(visit: Visit) -> None:
    broken = links.broken(visit.site, visit.built)
    assert not broken, "\n".join(broken)
    assert not (visit.site / "solutions").exists() and not list(visit.site.rglob("bugs.json*"))


def check_pages(visit: Visit) -> None:
    """Each page fits a phone, shows its pictures, and has all of its questions and examples."""
    visit.page.set_viewport_size({"width": 360, "height": 740})
    # Every page would index the whole course again, and check_search covers that.
    visit.page.route("**/search_index.js", lambda route: route.fulfill(body=EMPTY_INDEX))
    for source in [*ROOT.glob("lessons/**/*.md"), *ROOT.glob("docs/*.md")]:
        name = source.relative_to(ROOT).with_suffix(".html")
        visit.open(name.with_stem("index") if name.stem == "README" else name)
        text = source.read_text(encoding="utf-8")
        seen = visit.page.evaluate("""() => ({
            questions: document.querySelectorAll(".quiz textarea").length,
            examples: document.querySelectorAll(".play").length,
            unshown: [...document.images].filter((image) => !image.naturalWidth).length,
            overhang: document.documentElement.scrollWidth - document.documentElement.clientWidth,
        })""")
        wanted = {
            "questions": len(re.findall(r"(?m)^ *<details><summary>Answer", text)),
            "examples": len(re.findall(r"(?m)^ *```uir$", text)),
            "unshown": 0,
            "overhang": 0,
        }
        assert seen == wanted, f"{name}: {seen}, not {wanted}"


def check_search(visit: Visit) -> None:
    visit.open("index.html")
    search(visit.page)


def search(page: Page) -> None:
    page.get_by_role("textbox", name="Search").press_sequentially("subnormal")
    page.locator(".md-search-result__link[href*='floats'][href*='h=subnormal']").first.click()
    expect(page.locator("article mark").first).to_contain_text("ubnormal")


def check_looks(visit: Visit) -> None:
    visit.open("lessons/week02-runtime/01-floats.html")
    expect(visit.page.locator("article sup", has_text="exponent − 127")).to_be_visible()
    for title, scheme in (("dark", "slate"), ("light", "default")):
        visit.page.get_by_title(f"Switch to {title} mode").click()
        expect(visit.page.locator("body")).to_have_attribute("data-md-color-scheme", scheme)


def check_quiz(visit: Visit) -> None:
    visit.open("lessons/week01-graphs/01-tokens.html")
    quiz = visit.page.locator(".quiz").first
    hint, answer = (quiz.locator("details").nth(i) for i in range(2))
    quiz.get_by_role("textbox").fill("<b>seven</b>")
    for fold in (hint, answer):
        expect(answer.locator("p").first).to_be_hidden()
        fold.locator("summary").click()
        expect(fold.locator("p").first).to_be_visible()
    press(quiz, "I had it")
    visit.page.reload()
    expect(quiz.get_by_role("textbox")).to_have_value("<b>seven</b>")
    expect(quiz).to_have_attribute("data-mark", "I had it")


def check_figures(visit: Visit) -> None:
    figure = visit.figure("float")
    expect(figure).to_contain_text("3dcccccd")
    figure.get_by_label("Number").fill("1")
    expect(figure).to_contain_text("3f800000")
    figure.get_by_title("bit 31").click()
    expect(figure.get_by_label("Number")).to_have_value("-1.0")
    figure.get_by_title("bit 30").click()
    expect(figure).to_contain_text("−infinity")

    figure = visit.figure("rewrites")
    press(figure, "Next")
    press(figure, "Next")
    expect(figure.locator("ins").last).to_have_text("4")

    figure = visit.figure("stages")
    press(figure, "C")
    expect(figure).to_contain_text("void kernel(")
    press(figure, "Run")
    expect(figure).to_contain_text("1 3fa66666")

    figure = visit.figure("movement")
    press(figure, "7")
    expect(figure).to_contain_text("y[2 1] is x[1 2]")
    figure.get_by_role("combobox").select_option("pad %x [1 1] [5 6]")
    expect(figure.get_by_role("button")).to_have_count(30)
    figure.get_by_role("button").last.click()
    expect(figure).to_contain_text("y[4 5] is in the border")

    figure = visit.figure("grid")
    expect(figure).to_contain_text("Of 4608 threads, 1458 are spare")
    figure.locator("canvas").press("ArrowDown")
    expect(figure).to_contain_text("thread 0, 1: it computes element 70.")
    for rows, columns in ((2, 2), (2, 128), (64, 2), (64, 128), (33, 9), (7, 33)):
        figure.get_by_label("Rows").fill(str(rows))
        figure.get_by_label("Columns").fill(str(columns))
        visit.page.wait_for_function(
            """(working) => {
                const text = document.querySelector("#grid-figure").textContent;
                const [, all, spare] = text.match(/Of (\\d+) threads, (\\d+)/);
                return all - spare === working;
            }""",
            arg=rows * columns,
        )


def check_playground(visit: Visit) -> None:
    page = visit.page
    editor, verdict = page.get_by_label("The program"), page.locator(".verdict")
    view = page.locator(".view")
    visit.open("playground.html")
    expect(verdict).to_contain_text("MATCH: The assert holds")
    expect(view).to_contain_text("The result: f32[2]8.018.5")
    page.get_by_label("Show bits").check()
    expect(view).to_contain_text("41940000")
    for tab, text in (("C", "void kernel("), ("CUDA", "__global__"), ("WGSL", "@compute")):
        press(page, tab)
        expect(view).to_contain_text(text)
    press(page, "Stages")
    stage = page.get_by_role("combobox", name="Stage")
    expect(view).to_contain_text("%0 = buffer")
    for name in stage.locator("option").all_text_contents():
        stage.select_option(name)
        expect(page.locator(".playground")).to_have_attribute("aria-busy", "false")
        assert view.locator(".listing").count() == 1, f"{name}: {view.text_content()}"

    for program, text in (
        ("", "REJECTED"),
        ("%a = 1\r\n%check = assert %a 2\r\n", "MISMATCH at line 2: the program gives 1"),
        ("%a = 1\n%b = <i>é</i> %a", "REJECTED at line 2"),
        ("%a = buffer [2000000000] slot=0 dtype=i32\n%b = assert (index %a 0) 0", "OVERBUDGET"),
        ("%a = buffer 1 slot=0 dtype=f32 url=a.f32", "needs its file"),
    ):
        editor.fill(program)
        expect(verdict).to_contain_text(text)

    press(page, "Buffers")
    editor.fill(RUNAWAY)
    expect(verdict).to_contain_text("VALID")
    press(page, "Stop")
    expect(view).to_have_text("Stopped.")
    press(page, "Run")
    expect(verdict).to_contain_text("VALID")
    expect(view).to_have_text("Stopped after 10 seconds.", timeout=60_000)

    visit.open("lessons/week01-graphs/06-rewriting.html")
    page.get_by_role("link", name="Open in the playground").first.click()
    expect(editor).to_have_value(re.compile("%outer = call %square %next"))
    expect(verdict).to_contain_text("MATCH: The assert holds")
    press(page, "CUDA")
    press(page, "Switch to week 8")
    expect(view).to_contain_text("// plan: format 1")


def check_examples(visit: Visit) -> None:
    """On each example the page's compiler says what the native one does, byte for byte."""
    visit.open("playground.html")
    examples = sorted({example for page in visit.built.values() for example in page.examples})
    with tempfile.TemporaryDirectory() as folder:
        for number, example in enumerate(examples):
            given = {key: values[0] for key, values in parse_qs(example).items()}
            program, week = given["program"], given.get("week", "")
            if "url=" in program:
                continue
            targets = ["c", "cuda", "wgsl"] if int(week or 8) >= 8 else ["c"]
            render = f"render --target {targets[number % len(targets)]}"
            commands = ["--interpret run", "simplify" if week == "1" else render]
            Path(folder, "program.uir").write_text(program, encoding="utf-8")
            stated = re.match(r"# (MATCH|MISMATCH|REJECTED|OVERBUDGET)\n", program)
            for command in commands:
                native = subprocess.run(
                    [visit.uirc, *command.split(), "program.uir"],
                    cwd=folder,
                    env={"UIR_WEEK": week, "UIR_CPU": "avx2", "UIR_THREADS": "4"},
                    capture_output=True,
                    text=True,
                    check=False,
                )
                if len(native.stdout) > 1 << 20:  # the page would cut it short
                    continue
                answer = visit.page.evaluate(
                    "([command, program, week]) => uirc(command, program, { week })",
                    [command, program, week],
                )
                wanted = {"code": native.returncode, "out": native.stdout, "error": native.stderr}
                assert answer == wanted, f"{command}, week {week}:\n{program}\n{answer}\n{wanted}"
                if stated and command == commands[0]:
                    outcomes = ["MATCH", "MISMATCH", "REJECTED", "OVERBUDGET"]
                    assert outcomes[answer["code"]] == stated[1], f"week {week}:\n{program}"
    assert len(examples) > 100


def check_served(visit: Visit) -> None:
    """The same folder works from a web server, below its root."""

    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *_: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=visit.site.parent)) as web:
        threading.Thread(target=web.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{web.server_port}/{quote(visit.site.name)}"
        visit.page.goto(f"{address}/playground.html#program={quote('%a = assert 1 2')}")
        expect(visit.page.locator(".verdict")).to_contain_text("MISMATCH")
        search(visit.page)
        visit.page.goto("about:blank")
        web.shutdown()


CHECKS: list[Callable[[Visit], None]] = [
    check_links,
    check_pages,
    check_search,
    check_looks,
    check_quiz,
    check_figures,
    check_playground,
    check_examples,
    check_served,
]


def watch(page: Page, problems: list[str]) -> None:
    def note(text: object) -> None:
        problems.append(f"{page.url[:200]}: {text}")

    local = ("file:", "blob:", "data:", "http://127.0.0.1:")
    page.on("pageerror", note)
    page.on("console", lambda message: note(message.text) if message.type == "error" else None)
    page.on("request", lambda sent: None if sent.url.startswith(local) else note(sent.url))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", type=Path)
    parser.add_argument("uirc", type=Path)
    parser.add_argument("-k", default="", help="run the checks whose names match this pattern")
    arguments = parser.parse_args()
    chromium = shutil.which("chromium")
    if not chromium:
        print("skipped: trying the site needs Chromium (apt-get install chromium)")
        return 0

    site = arguments.site.resolve()
    built = links.read(site)
    expect.set_options(timeout=60_000)
    problems: list[str] = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        for check in CHECKS:
            if re.search(arguments.k, check.__name__):
                page = browser.new_page()
                page.set_default_timeout(60_000)
                watch(page, problems)
                check(Visit(page, site, arguments.uirc.resolve(), built))
                page.close()
                assert not problems, "\n".join(problems)
                print(f"ok  site: {check.__name__.removeprefix('check_')}", flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main())
