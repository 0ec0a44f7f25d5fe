"""What a file of cases needs in order to say how a command is timed.

A case is a function that is given a size and an empty folder. It makes an input of that size,
which is not timed, and returns the command line, which is:

    @case("uirc render", "nodes in a chain", small=10, usual=10_000)
    def chain(size: int, place: Place) -> Command:
        return Command([place.uirc, "render", place.write("chain.uir", ...)])
"""

import os
import subprocess
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

COURSE = Path(__file__).resolve().parents[3]


@dataclass
class Command:
    words: Sequence[str | int | Path]
    status: int = 0  # With any other exit status the case fails, and has no time.
    environment: dict[str, str] = field(default_factory=dict)


@dataclass
class Place:
    """Where one run happens: the working folder, which holds an empty cache too."""

    folder: Path
    uirlab: Path
    uirc: Path

    def write(self, name: str, contents: str | bytes, mode: int = 0o644) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        path.chmod(mode)
        return path

    def run(self, command: Command) -> str:
        """Runs a command here and returns its stdout. A case prepares its input with this."""
        words = [str(word) for word in command.words]
        cache = {"XDG_CACHE_HOME": str(self.folder / ".cache")}
        # A file, so that the command never waits for its reader.
        with (self.folder / ".stdout").open("w+", errors="replace") as stdout:
            done = subprocess.run(
                words,
                cwd=self.folder,
                env=os.environ | cache | command.environment,
                stdin=subprocess.DEVNULL,
                stdout=stdout,
                stderr=subprocess.PIPE,
                check=False,
            )
            stdout.seek(0)
            output = stdout.read()
        if done.returncode != command.status:
            said = output[-1000:] + done.stderr[-1000:].decode(errors="replace")
            raise RuntimeError(f"{' '.join(words)[:300]} exited with {done.returncode}:\n{said}")
        return output


class Skip(Exception):
    """Raised by a case, with the reason, when this machine lacks something that it needs."""


Prepare = Callable[[int, Place], Command]


@dataclass
class Case:
    command: str
    unit: str
    sizes: dict[str, int]
    prepare: Prepare


CASES: list[Case] = []


def case(
    command: str, unit: str = "", small: int = 1, usual: int | None = None
) -> Callable[[Prepare], Prepare]:
    """The job must grow in step with the size. Leave out `usual` if nothing about it can grow."""
    sizes = {"small": small}
    if usual is not None:
        sizes |= {"usual": usual, "tenfold": 10 * usual}

    def register(prepare: Prepare) -> Prepare:
        CASES.append(Case(command, unit, sizes, prepare))
        return prepare

    return register
