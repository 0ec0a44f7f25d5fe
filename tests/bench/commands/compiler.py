"""The commands of uirc that weeks 1 to 6 give, on programs that each grow in one way."""

from collections.abc import Callable, Iterable, Iterator

from case import Command, Place, case

Program = Callable[[int], Iterable[str]]


def buffer(shape: str | int, slot: int, dtype: str = "f32") -> str:
    return f"(buffer [{shape}] slot={slot} dtype={dtype})"


def names(letter: str, count: int) -> str:
    return " ".join(f"%{letter}{i}" for i in range(count))


def chain(size: int) -> Iterator[str]:
    yield f"%v0 = load {buffer('', 0)}"
    for i in range(size):
        yield f"%v{i + 1} = {'mul' if i % 2 else 'add'} %v{i} {i % 1000}.5"


def checked_chain(size: int) -> Iterator[str]:
    yield from chain(size)
    yield f"%check = assert (cmplt %v{size} 0.0) false"


def algebra(size: int) -> Iterator[str]:
    yield "%v0 = param [] [0 99] slot=0 dtype=i32 addrspace=ALU"
    for i in range(size):
        yield f"%v{i + 1} = mod (div (add (mul (add %v{i} {i}) 12) (mod %v{i} 4)) 4) 100"
    yield f"%result = call %v{size} (mod (load {buffer('', 0, 'i32')}) 100)"


def tree(size: int) -> Iterator[str]:
    yield f"%x = load {buffer(64, 0)}"
    yield from (f"%v{i} = mul %x {i}.5" for i in range(size))
    yield from (f"%v{size + i} = add %v{2 * i} %v{2 * i + 1}" for i in range(size - 1))


def stack(size: int) -> Iterator[str]:
    yield f"%x = load {buffer('', 0)}"
    yield from (f"%v{i} = mul %x {i}.5" for i in range(size))
    yield f"%all = [{names('v', size)}]"


def buffers(size: int) -> Iterator[str]:
    for i in range(size):
        yield f"%s{i} = store {buffer(64, i)} (add {buffer(64, i)} 1.0)"
    yield f"%all = after {names('s', size)} %s0"


def stores(size: int) -> Iterator[str]:
    """Each store waits for the one before it, and reads another buffer."""
    count = size // 100 + 1
    yield from (f"%b{i} = {buffer(16, i, 'i32')}" for i in range(count))
    yield "%s0 = store (index %b0 0) 1"
    for i in range(size):
        target, source = f"(after %b{i % count} %s{i})", f"(after %b{i * 7 % count} %s{i})"
        yield f"%s{i + 1} = store (index {target} {i % 16}) (load (index {source} 3))"


def interleaved(size: int) -> Iterator[str]:
    """Each memory's stores are in order, but not with those of any other memory."""
    count = size // 4 + 1
    for i in range(count):
        yield f"%m{i} = alloc [] slot={i} dtype=i32"
    for i in range(size + count):
        yield f"%m{i + count} = after %m{i} (store %m{i} (add (load %m{i}) {i}))"
    yield f"%all = [{' '.join(f'(load %m{size + count + i})' for i in range(count))}]"


def functions(size: int) -> Iterator[str]:
    yield "%x = param [] slot=0 dtype=f32 addrspace=ALU"
    yield f"%v0 = load {buffer('', 0)}"
    for i in range(size):
        yield f"%v{i + 1} = call (add (mul %x %x) {i}.5) %v{i}"


def deep_calls(size: int) -> Iterator[str]:
    yield "%x = param [] slot=0 dtype=i32 addrspace=ALU"
    yield "%f0 = %x"
    for depth in range(size):
        yield f"%v{depth}_0 = call %f{depth} (add %x 1)"
        yield from (f"%v{depth}_{i + 1} = xor (mul %v{depth}_{i} 3) {i}" for i in range(100))
        yield f"%f{depth + 1} = %v{depth}_100"
    yield f"%result = call %f{size} (load {buffer('', 0, 'i32')})"


def nests(size: int, depth: int = 3) -> Iterator[str]:
    yield f"%m0 = {buffer(64, 0, 'i32')}"
    for i in range(size):
        ranges = [f"(range 2 slot={i * depth + k})" for k in range(depth)]
        place = f"(index (after %m{i} {' '.join(ranges)}) (add {ranges[0]} {i % 60}))"
        yield f"%e{i} = end (store {place} (add (load {place}) {ranges[-1]})) {' '.join(ranges)}"
        yield f"%m{i + 1} = after %m0 %e{i}"


def deep_nests(size: int) -> Iterator[str]:
    return nests(20, depth=size)


def reduces(size: int) -> Iterator[str]:
    yield f"%v0 = load {buffer('32 32', 0)}"
    for i in range(size):
        yield f"%v{i + 1} = add %v{i} (reduce %v{i} op=max pop=1)"


def movements(size: int) -> Iterator[str]:
    steps = (
        "permute (reshape {} [6 10 4]) [2 0 1]",
        "reshape {} [15 16]",
        "shrink (pad {} [1 2] [17 19]) [2 0] [15 16]",
    )
    yield f"%v0 = load {buffer('15 16', 0)}"
    yield from (f"%v{i + 1} = {steps[i % 3].format(f'%v{i}')}" for i in range(size))


def views(size: int) -> Iterator[str]:
    """Each link of the chain is used."""
    yield f"%v0 = load {buffer('8 8', 0)}"
    yield "%t0 = 0.0"
    for i in range(size):
        yield f"%v{i + 1} = permute %v{i} [1 0]"
        yield f"%t{i + 1} = add %t{i} (index %v{i + 1} 1 2)"


def network(size: int) -> Iterator[str]:
    yield f"%v0 = load {buffer('8 16', 0)}"
    for i in range(size):
        yield f"%w{i} = load {buffer('16 16', i + 1)}"
        product = f"(mul (reshape %v{i} [8 16 1]) %w{i})"
        yield f"%v{i + 1} = max (reduce {product} op=add outer=1 pop=1) 0.0"
    yield f"%loss = reduce %v{size} op=add pop=2"


def first_gradient(size: int) -> Iterator[str]:
    yield from network(size)
    yield "%slope = gradient %loss %v0"


def training_step(size: int) -> Iterator[str]:
    yield from network(size)
    for i in range(size):
        yield f"%s{i} = store {buffer('16 16', i + 1)} (add %w{i} (gradient %loss %w{i}))"
    yield f"%all = after {names('s', size)} %s0"


def descent(size: int) -> Iterator[str]:
    yield f"%v0 = load {buffer('', 0)}"
    for i in range(size):
        yield f"%v{i + 1} = add %v{i} (mul (gradient (mul %v{i} (recip %v{i})) %v{i}) -0.1)"


def data(size: int) -> Iterator[str]:
    literals = " ".join(f"{i * 0.37 + 1:.7f}" for i in range(size))
    yield f"%b = buffer {size} slot=0 dtype=f32 data=[{literals}]"
    yield "%check = assert (load (index %b 0)) 1.0"


def long_names(size: int) -> Iterator[str]:
    name = "%" + "n" * size
    yield " ".join([f"{name}0 = 1", *(f"{name}{i + 1} = add {name}{i} 1" for i in range(100))])


def scopes(size: int) -> Iterator[str]:
    yield f"%v0 = {buffer(4, 0)}"
    for i in range(size):
        yield f"%v{i + 1} = {{ %a = mul %v{i} {i} %b = {{ %c = add %a %v{i} }} }}"


def too_many_nodes(size: int) -> Iterator[str]:
    yield f"%v = [{' '.join(map(str, range((1 << 20) + size)))}]"


def add_case(words: str, unit: str, program: Program, usual: int, status: int = 0) -> None:
    @case(f"uirc {words}", unit, small=min(usual // 2, 10), usual=usual)
    def prepare(size: int, place: Place) -> Command:
        path = place.write("program.uir", "\n".join(program(size)) + "\n")
        return Command([place.uirc, *words.split(), path], status)


RENDERED: list[tuple[str, Program, int]] = [
    ("nodes in a chain", chain, 50_000),
    ("steps of index algebra", algebra, 2_000),
    ("leaves of a tree", tree, 5_000),
    ("sources of a stack", stack, 10_000),
    ("buffers", buffers, 1_000),
    ("stores in one sequence", stores, 5_000),
    ("stores in many sequences", interleaved, 5_000),
    ("functions", functions, 5_000),
    ("levels of calls", deep_calls, 25),
    ("loop nests", nests, 1_000),
    ("levels of loops", deep_nests, 6),
    ("reduces", reduces, 500),
    ("movement ops", movements, 1_000),
    ("views of views", views, 1_000),
    ("layers under one gradient", first_gradient, 100),
    ("layers in a training step", training_step, 100),
    ("gradients in a row", descent, 2_000),
    ("bytes in a name", long_names, 10_000),
    ("scopes", scopes, 2_000),
]
for row in RENDERED:
    add_case("render --week 6", *row)
    add_case("render", *row)

add_case("render", "nodes past the limit", too_many_nodes, 100_000, status=3)
add_case("run --week 6", "nodes in a chain", checked_chain, 2_000)
add_case("run", "literals of data", data, 65_536)
add_case("repeat 10", "literals of data", data, 65_536)
add_case("simplify", "steps of index algebra", algebra, 2_000)
add_case("simplify", "literals of data", data, 65_536)
add_case("show llvm-O0", "nodes in a chain", chain, 2_000)
add_case("show asm-O2", "nodes in a chain", chain, 200)
for stage in ("graph", "dot", "rewrites", "lower", "prune", "main", "counts"):
    add_case(f"show {stage} --week 6", "layers under one gradient", first_gradient, 100)


@case("uirc run", "MiB in a buffer's file", small=1, usual=6)
def from_a_file(size: int, place: Place) -> Command:
    place.write("x.bin", bytes(size << 20))
    text = f"%t = assert (load (index (buffer {size << 18} slot=0 dtype=i32 url=x.bin) 0)) 0\n"
    return Command([place.uirc, "run", place.write("program.uir", text)])


@case("uirc FILE...", "files", usual=500)
def batch(size: int, place: Place) -> Command:
    paths = [place.write(f"{i}.uir", f"%t = assert (add {i} 1) {i + 1}\n") for i in range(size)]
    return Command([place.uirc, *paths])


@case("uirc example")
def example(size: int, place: Place) -> Command:
    return Command([place.uirc, "example", "matmul", 1024, 1024, 1024, 16])


@case("uirc recipe")
def recipe(size: int, place: Place) -> Command:
    return Command([place.uirc, "recipe", "convolution", 1024, 1024, 5])
