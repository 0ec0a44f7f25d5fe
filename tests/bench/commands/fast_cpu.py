"""uirc on programs that go through week 7's passes."""

from collections.abc import Iterable

from case import Command, Place, case


def compile_lines(place: Place, command: str, lines: Iterable[str]) -> Command:
    program = place.write("program.uir", "\n".join(lines) + "\n")
    return Command([place.uirc, "--week", 7, command, program])


def model(place: Place, *words: str | int) -> list[str]:
    return place.run(Command([place.uirc, "model", *words])).splitlines()


def network(layers: int, rows: int = 50) -> list[str]:
    """Dense layers with ReLU, each with its own weights and of another width than the last."""
    widths = [60 + 7 * (layer % 9) for layer in range(layers + 1)]
    lines = [f"%v0 = load (buffer [{rows} {widths[0]}] slot=0 dtype=f32)"]
    for i in range(layers):
        weights = f"(buffer [{widths[i]} {widths[i + 1]}] slot={i + 1} dtype=f32)"
        terms = f"(mul (reshape %v{i} [{rows} {widths[i]} 1]) {weights})"
        lines.append(f"%v{i + 1} = stage (max (reduce {terms} op=add outer=1 pop=1) 0.0)")
    return lines


def checked(layers: int, rows: int = 50) -> list[str]:
    """The network with an assert. All buffers start as zeros."""
    return [*network(layers, rows), f"%ok = assert (index %v{layers} 0 0) 0.0"]


@case("uirc render", "nests over the same rows", small=2, usual=1000)
def nests(size: int, place: Place) -> Command:
    lines = ["%v0 = load (buffer [70 90] slot=0 dtype=f32)"]
    for i in range(0, size, 2):
        lines.append(f"%sum{i} = reshape (reduce %v{i} op=add outer=1 pop=1) [70 1]")
        lines.append(f"%v{i + 2} = stage (mul %v{i} %sum{i})")
    return compile_lines(place, "render", lines)


@case("uirc render", "nests with a total in an alloc", small=1, usual=500)
def allocs(size: int, place: Place) -> Command:
    lines = ["%x = buffer [40 30] slot=0 dtype=f32", "%done0 = store (index %x 0 0) 1.0"]
    for i in range(size):
        lines += [
            f"%total{i} = alloc [] slot={i} dtype=f32",
            f"%i{i} = range 40 slot={2 * i}",
            f"%k{i} = range 30 slot={2 * i + 1}",
            f"%row{i} = index (after %x %done{i} %i{i}) %i{i}",
            f"%clear{i} = store (after %total{i} %i{i}) 0.0",
            f"%next{i} = add (after %total{i} %clear{i} %k{i}) (index %row{i} %k{i})",
            f"%sum{i} = after %total{i} (end (store %total{i} %next{i}) %k{i})",
            f"%done{i + 1} = end (store (index %row{i} 0) %sum{i}) %i{i}",
        ]
    return compile_lines(place, "render", lines)


@case("uirc render", "ops in one nest", small=10, usual=5000)
def ops(size: int, place: Place) -> Command:
    lines = ["%v0 = load (buffer [70 90] slot=0 dtype=f32)"]
    lines += [f"%v{i + 1} = {'mul' if i % 2 else 'add'} %v{i} {i}.5" for i in range(size)]
    return compile_lines(place, "render", lines)


@case("uirc render", "loads in one nest", small=4, usual=400)
def loads(size: int, place: Place) -> Command:
    lines = [f"%x = load (buffer [70 {90 + size}] slot=0 dtype=f32)", "%v0 = 0.0"]
    lines += [f"%v{i + 1} = add %v{i} (shrink %x [0 {i}] [70 90])" for i in range(size)]
    return compile_lines(place, "render", lines)


@case("uirc render", "layers of a network", small=2, usual=100)
def layers(size: int, place: Place) -> Command:
    return compile_lines(place, "render", network(size))


@case("uirc render", "positions in attention", small=17, usual=1003)
def positions(size: int, place: Place) -> Command:
    return compile_lines(place, "render", model(place, "causal-attention", 5, size, 44))


@case("uirc run", "layers of a network", small=1, usual=4)
def run_layers(size: int, place: Place) -> Command:
    return compile_lines(place, "run", checked(size))


@case("uirc run", "rows through a network", small=5, usual=2003)
def run_rows(size: int, place: Place) -> Command:
    return compile_lines(place, "run", checked(3, size))
