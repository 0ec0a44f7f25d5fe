"""The commands of uirc that weeks 1 to 6 give."""

from case import Command, Place, case


@case("uirc render", "nodes in a chain", small=10, usual=100_000)
def chain(size: int, place: Place) -> Command:
    lines = ["%v0 = load (buffer [] slot=0 dtype=f32)"]
    lines += [f"%v{i + 1} = {'mul' if i % 2 else 'add'} %v{i} {i % 1000}.5" for i in range(size)]
    return Command([place.uirc, "render", place.write("chain.uir", "\n".join(lines) + "\n")])
