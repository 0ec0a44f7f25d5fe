"""Builds the C program on stdin with clang, runs it, and prints its output."""

import contextlib
import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

LIMIT_SECONDS = 120
EXACT_FLAGS = ["-ffp-contract=off", "-fno-math-errno"]


class CommandError(Exception):
    """A command did not succeed."""


def run(arguments: list[str], folder: str) -> str:
    """Returns all that the command printed."""
    with subprocess.Popen(
        arguments,
        cwd=folder,
        env={**os.environ, "TMPDIR": "."},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        start_new_session=True,  # a process group of its own
    ) as child:
        try:
            output, _ = child.communicate(timeout=LIMIT_SECONDS)
        except BaseException:  # the time limit, or Ctrl-C
            with contextlib.suppress(ProcessLookupError):
                os.killpg(child.pid, signal.SIGKILL)
            raise
    if child.returncode != 0:  # negative for a signal
        raise CommandError(f"{arguments[0]} ended with {child.returncode}:\n{output}")
    return output


def execute(source: str) -> str:
    with tempfile.TemporaryDirectory(prefix="uir-") as folder:
        Path(folder, "kernel.c").write_text(source, encoding="utf-8")
        run(["clang", *EXACT_FLAGS, "kernel.c", "-o", "kernel"], folder)
        return run(["./kernel"], folder)


if __name__ == "__main__":
    try:
        print(execute(sys.stdin.read()), end="")
    except (CommandError, OSError, subprocess.TimeoutExpired) as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(5)  # Python's own exit code, 1, would mean MISMATCH
