"""Rendering, checking, running and grading CUDA and WGSL."""

import json
import subprocess
from collections.abc import Callable

from case import Command, Place, Skip, case

# With a GPU these would time nvcc.
NO_GPU = {"CUDA_VISIBLE_DEVICES": ""}
EXIT_UNAVAILABLE = 4


def layers(count: int) -> list[str]:
    lines = ["%w = buffer [24 24] slot=0 dtype=i32", "%x0 = load (buffer [20 24] slot=1 dtype=i32)"]
    for i in range(count):
        product = f"reduce (mul (reshape %x{i} [20 24 1]) %w) op=add outer=1 pop=1"
        lines.append(f"%x{i + 1} = stage (xor ({product}) {i})")
    return lines


def updates(count: int) -> list[str]:
    lines = [f"%b{i} = buffer {40 + i % 7} slot={i} dtype=i32" for i in range(count)]
    lines += [f"%s{i} = store %b{i} (mul %b{i} {i + 2})" for i in range(count)]
    return [*lines, "%done = after 0 " + " ".join(f"%s{i}" for i in range(count))]


def folded(terms: list[str]) -> list[str]:
    """The terms' xor, as a tree, so that it is all one kernel's body."""
    lines = [f"%t{i} = {term}" for i, term in enumerate(terms)]
    lines += [f"%t{len(terms) + i} = xor %t{2 * i} %t{2 * i + 1}" for i in range(len(terms) - 1)]
    return lines


def operands(count: int) -> list[str]:
    return folded([f"load (buffer 50 slot={i} dtype=i32)" for i in range(count)])


def windows(count: int) -> list[str]:
    terms = [f"permute (shrink %x [{i} 0] [40 40]) [1 0]" for i in range(count)]
    return [f"%x = load (buffer [{count + 40} 40] slot=0 dtype=i32)", *folded(terms)]


def row_sums(count: int) -> list[str]:
    terms = [f"reduce (shrink %x [{i} 0] [40 9]) op=add outer=1 pop=1" for i in range(count)]
    return [f"%x = load (buffer [{count + 40} 9] slot=0 dtype=i32)", *folded(terms)]


def time_loops(depth: int) -> list[str]:
    """Every level has a store of its own, so none joins the next."""
    lines = ["%x0 = buffer [6 6] slot=0 dtype=i32"]
    for i in range(depth):
        lines += [f"%t{i} = range {2 if i < 8 else 1} slot={i}", f"%y{i} = after %x{i} %t{i}"]
        lines.append(f"%x{i + 1} = after %y{i} (store %y{i} (add (permute %y{i} [1 0]) %t{i}))")
    lines.append(f"%done = end (store (index %x{depth} 0 0) 1)")
    lines[-1] += "".join(f" %t{i}" for i in reversed(range(depth)))
    return lines


def add_render_case(target: str, unit: str, usual: int, make: Callable[[int], list[str]]) -> None:
    @case(f"uirc render --target {target}", unit, small=2, usual=usual)
    def render(size: int, place: Place) -> Command:
        path = place.write("program.uir", "\n".join(make(size)) + "\n")
        return Command([place.uirc, "render", "--target", target, path])


# A program has at most 16,384 buffers, and a WGSL plan 999 names.
for name, buffers in ("cuda", 1600), ("wgsl", 90):
    add_render_case(name, "tiled products", 100, layers)
    add_render_case(name, "buffers, a kernel each", buffers, updates)
    add_render_case(name, "buffers in one kernel", buffers, operands)
add_render_case("cuda", "nested loops", 6, time_loops)
# Week 9 studies a kernel of up to 1,024 accesses.
add_render_case("cuda", "transposed loads in one kernel", 100, windows)
add_render_case("cuda", "sums in one kernel", 25, row_sums)
add_render_case("cuda", "loads in a kernel too large to study", 2000, windows)


def elementwise(count: int) -> list[str]:
    return [f"%x = buffer {count} slot=0 dtype=i32", "%done = store %x (mul %x %x)"]


def steps(count: int) -> list[str]:
    return [
        "%x = buffer [6 6] slot=0 dtype=i32",
        f"%t = range {count // 2} slot=0",
        "%done = end (store %x (add (permute (load (after %x %t)) [1 0]) %t)) %t",
    ]


def require_adapter(place: Place) -> None:
    text = place.write("probe.wgsl", "// plan: format 1\n")
    probe = subprocess.run(
        [place.uirc, "launch", text, "/dev/null", "/dev/null"], capture_output=True, check=False
    )
    if probe.returncode == EXIT_UNAVAILABLE:
        raise Skip("WGSL needs `make setup-gpu`")


def add_check_case(target: str, unit: str, usual: int, make: Callable[[int], list[str]]) -> None:
    @case(f"uirlab gpu --target {target}", unit, small=2, usual=usual)
    def check(size: int, place: Place) -> Command:
        if target == "wgsl":
            require_adapter(place)
        path = place.write("program.uir", "\n".join(make(size)) + "\n")
        return Command([place.uirlab, "gpu", "--target", target, path], environment=NO_GPU)


add_check_case("cuda", "elements", 400_000, elementwise)
add_check_case("cuda", "kernels", 300, updates)
add_check_case("wgsl", "kernels", 15, updates)


def add_launch_case(target: str, unit: str, usual: int, make: Callable[[int], list[str]]) -> None:
    @case("uirlab launch" if target == "cuda" else "uirc launch", unit, small=2, usual=usual)
    def launch(size: int, place: Place) -> Command:
        if target == "wgsl":
            require_adapter(place)
        path = place.write("program.uir", "\n".join(make(size)) + "\n")
        text = place.run(Command([place.uirc, "render", "--target", target, path]))
        buffers = [line for line in text.splitlines() if line.startswith("// plan: buffer")]
        words = place.write("words", bytes(4 * sum(int(line.split()[-1]) for line in buffers)))
        program = place.uirlab if target == "cuda" else place.uirc
        return Command([program, "launch", place.write("text", text), words, words], 0, NO_GPU)


add_launch_case("cuda", "elements", 2_000_000, elementwise)
add_launch_case("wgsl", "elements", 2_000_000, elementwise)
add_launch_case("wgsl", "launches", 2000, steps)


@case("uirlab grade --week 8", "programs, as CUDA and WGSL", small=1, usual=4)
def grade(size: int, place: Place) -> Command:
    require_adapter(place)
    limits = {"seconds": 10, "memory_mib": 1024, "output_mib": 4, "build_seconds": 10}
    points = {"cuda": 600, "wgsl": 400}
    week = {"format": 1, "title": "Made up", "points": points, "random_tests": {}, "limits": limits}
    place.write("tests/week08-made-up/week.json", json.dumps(week))
    for i in range(size):
        lines = ["# targets: cuda wgsl", *(steps(2 + 2 * i) if i % 2 else elementwise(99 + i))]
        place.write(f"tests/week08-made-up/gpu/program_{i}.uir", "\n".join(lines) + "\n")
    return Command(
        [place.uirlab, "grade", "--week", "8", "--compiler", place.uirc],
        environment=NO_GPU | {"UIRLAB_COURSE": "."},
    )
