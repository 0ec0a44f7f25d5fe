"""The compiler's stages, in order. Move each to a file of its own as it grows.

A stage refuses a program with `raise VerdictError(Outcome.REJECTED, line, "why")`.
"""

from dataclasses import dataclass

from verdict import TodoError


@dataclass(frozen=True)
class Token:
    text: str
    line: int


@dataclass(frozen=True, eq=False)
class Node:
    """Nodes compare by identity, so make each distinct one only once (exercise 1.3)."""

    op: str
    sources: tuple["Node", ...]
    attributes: tuple[tuple[str, object], ...]
    line: int


@dataclass(frozen=True)
class Program:
    week: int
    nodes: list[Node]  # each comes after its sources
    last: Node  # the last binding's value


@dataclass(frozen=True)
class Results:
    buffers: dict[int, list[int]]  # by slot, each element's 32 bits; none in week 1
    mismatch_line: int | None  # the assert's line, if it does not hold


def tokenize(source: str) -> list[Token]:
    """Exercises 1.1 and 1.2: split the text into tokens. Each character is one byte."""
    raise TodoError("1.1", "tokenize in compiler.py")


def parse(tokens: list[Token], week: int) -> Program:
    """Exercises 1.3 and 1.4: build the graph."""
    raise TodoError("1.4", "parse in compiler.py")


def check(program: Program, *, needs_assert: bool) -> None:
    """Exercises 1.5 and 1.7 to 1.10: types, bounds, the file's rules, calls and budgets."""
    raise TodoError("1.5", "check in compiler.py")


def evaluate(program: Program) -> Results:
    """Exercises 1.6 and 1.12: work out both sides of the assert."""
    raise TodoError("1.6", "evaluate in compiler.py")


def simplify(program: Program) -> str:
    """Exercises 1.11 to 1.14: rewrite the root call's body, and print it all as UIR."""
    raise TodoError("1.11", "simplify in compiler.py")


def render(program: Program, target: str) -> str:
    """Exercises 2.6 to 2.11: the source text of `kernel`."""
    raise TodoError("2.6", "render in compiler.py")
