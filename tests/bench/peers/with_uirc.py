"""The workloads through `uirc render` and clang, and what it costs to get there."""

import ctypes
import os
import platform
import statistics
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from job import Job, Way, output_of

HERE = Path(__file__).parent
NATIVE = "-mcpu=native" if platform.machine() == "aarch64" else "-march=native"
CLANG = ["clang", "-O2", NATIVE, "-ffp-contract=off", "-fno-math-errno", "-fopenmp"]
COUNTERS = HERE.parents[2] / "grader/kernels/harness"
WRAPPED = "malloc calloc realloc aligned_alloc posix_memalign free"
BUILDS = 3


def version() -> str:
    return f"built by clang {output_of('clang', '-dumpversion').strip()}"


def build(job: Job, name: str) -> tuple[ctypes.CDLL, float]:
    """Also returns the seconds that rendering took."""
    start = time.perf_counter()
    source = output_of(job.uirc, "render", job.program)
    rendering = time.perf_counter() - start
    (job.folder / "kernel.c").write_text(source)
    library = job.folder / f"{name}.so"
    output_of(*CLANG, "-shared", "-fPIC", job.folder / "kernel.c", "-o", library, "-lm")
    return ctypes.CDLL(str(library)), rendering


def scratch_bytes(job: Job, sizes: list[int]) -> int:
    """Static data, stack and heap, on one thread, as the grader counts them."""
    kernel, program = job.folder / "kernel.o", job.folder / "scratch"
    output_of(*CLANG, "-c", job.folder / "kernel.c", "-o", kernel)
    _, data, zeroed = output_of("size", kernel).splitlines()[1].split()[:3]
    arguments = ",".join(f"arrays[{slot}]" for slot in range(len(sizes)))
    parameters = ",".join(["void*"] * len(sizes))
    wraps = [f"-Wl,--wrap={name}" for name in WRAPPED.split()]
    sources = [HERE / "scratch.c", COUNTERS / "counters.c", kernel]
    defines = [f"-DARGUMENTS={arguments}", f"-DPARAMETERS={parameters}"]
    defines += [f"-D{name}=__real_{name}" for name in ("posix_memalign", "free")]  # not counted
    output_of("clang", "-fopenmp", *defines, *sources, *wraps, "-Wl,-z,now", "-o", program, "-lm")
    one_thread = os.environ | {"OMP_NUM_THREADS": "1"}
    return int(data) + int(zeroed) + int(output_of(program, *sizes, env=one_thread))


def ways(job: Job) -> Iterator[Way]:
    arrays = job.arrays()
    pointers = [ctypes.c_void_p(array.ctypes.data) for array in arrays.values()]
    call = partial(build(job, "timed")[0].kernel, *pointers)
    yield Way("render", call, lambda: [arrays[name] for name in job.written])


def costs(job: Job) -> dict[str, float]:
    """From text to first result is rendering, clang, loading the library, and one call."""
    arrays = job.arrays().values()
    renderings, firsts = [], []
    for number in range(BUILDS):
        start = time.perf_counter()
        library, rendering = build(job, f"first{number}")
        library.kernel(*(ctypes.c_void_p(array.ctypes.data) for array in arrays))
        firsts.append(time.perf_counter() - start)
        renderings.append(rendering)
    return {
        "render_seconds": statistics.median(renderings),
        "first_result_seconds": statistics.median(firsts),
        "scratch_bytes": scratch_bytes(job, [array.nbytes for array in arrays]),
    }
