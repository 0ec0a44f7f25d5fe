"""The ways for a stage to stop: a verdict on the program, or an unwritten exercise."""

from enum import IntEnum


class Outcome(IntEnum):
    """Each value is the exit code of `compile run`."""

    MATCH = 0
    MISMATCH = 1
    REJECTED = 2
    OVERBUDGET = 3


class VerdictError(Exception):
    """Any outcome but MATCH. `line` counts from 1, and is 0 if no line is at fault."""

    def __init__(self, outcome: Outcome, line: int, why: str) -> None:
        super().__init__(why)
        self.outcome = outcome
        self.line = line


class TodoError(Exception):
    """An exercise that is not written yet."""

    def __init__(self, exercise: str, function: str) -> None:
        super().__init__(f"exercise {exercise} ({function}) is not written yet")
