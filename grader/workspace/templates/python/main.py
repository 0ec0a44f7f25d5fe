"""The command line and the exit codes, as the grader expects them."""

import os
import sys
import traceback
from pathlib import Path

import compiler
from verdict import Outcome, TodoError, VerdictError

EXIT_TODO = 4
EXIT_FAULT = 5
WEEK_1_BYTES = 4096
USAGE = """usage: compile run FILE
       compile simplify FILE
       compile render [--target c] FILE
       compile FILE..."""


def current_week() -> int:
    """The week whose language applies: UIR_WEEK, or else the workspace's."""
    week = os.environ.get("UIR_WEEK")
    return int(week or (Path(__file__).parent / ".uirlab" / "week").read_text())


def load(path: str, *, needs_assert: bool) -> compiler.Program:
    data = Path(path).read_bytes()
    week = current_week()
    if week == 1 and len(data) > WEEK_1_BYTES:
        raise VerdictError(Outcome.OVERBUDGET, 0, f"more than {WEEK_1_BYTES} bytes")
    source = data.removeprefix(b"\xef\xbb\xbf").decode("latin-1")
    program = compiler.parse(compiler.tokenize(source), week)
    compiler.check(program, needs_assert=needs_assert)
    return program


def run(path: str, *, show_buffers: bool) -> None:
    results = compiler.evaluate(load(path, needs_assert=True))
    if show_buffers:
        for slot, elements in sorted(results.buffers.items()):
            sys.stdout.writelines(f"{slot} {bits:08x}\n" for bits in elements)
    if results.mismatch_line is not None:
        raise VerdictError(Outcome.MISMATCH, results.mismatch_line, "the sides differ")


def judge(command: str, path: str, target: str = "c") -> Outcome:
    """Does one command, and reports its verdict."""
    try:
        if command == "simplify":
            print(compiler.simplify(load(path, needs_assert=False)))
        elif command == "render":
            print(compiler.render(load(path, needs_assert=False), target))
        else:
            run(path, show_buffers=command == "run")
    except VerdictError as verdict:
        place = f"{path}:{verdict.line}" if verdict.line else path
        print(f"{place}: {verdict.outcome.name.lower()}: {verdict}", file=sys.stderr)
        return verdict.outcome
    return Outcome.MATCH


def dispatch(arguments: list[str]) -> int:
    match arguments:
        case ["run" | "simplify" | "render" as command, path]:
            return judge(command, path)
        case ["render", "--target", target, path]:
            return judge("render", path, target)
        case [] | ["run" | "simplify" | "render" | "--help", *_]:
            print(USAGE, file=sys.stderr)
            return EXIT_FAULT
        case paths:
            for path in paths:
                print(judge("batch", path).name, path, flush=True)
            return 0


def main(arguments: list[str]) -> int:
    try:
        return dispatch(arguments)
    except TodoError as todo:
        print(f"todo: {todo}", file=sys.stderr)
        return EXIT_TODO
    except OSError as error:
        print(f"error: {error}", file=sys.stderr)
    except Exception:  # noqa: BLE001 - Python would exit with 1, which means MISMATCH
        traceback.print_exc()
    return EXIT_FAULT
