"""The workloads in tinygrad under TinyJit, with its default kernels and with searched ones."""

import importlib.metadata
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from job import CHECKED_CALLS, Job, Way
from tinygrad.device import Device
from tinygrad.engine.jit import TinyJit
from tinygrad.helpers import Context
from tinygrad.tensor import Tensor


def version() -> str:
    return importlib.metadata.version("tinygrad")


def life(cells: Tensor) -> Tensor:
    padded = cells.pad((1, 1, 1, 1))
    columns = padded[:-2] + padded[1:-1] + padded[2:]
    living = columns[:, :-2] + columns[:, 1:-1] + columns[:, 2:]
    return (living == 3).where(1, (living == 4).where(cells, 0))


def attention(query: Tensor, key: Tensor, value: Tensor, causal: bool = False) -> Tensor:
    return query.scaled_dot_product_attention(key, value, is_causal=causal)


def mlp_sgd(
    x: Tensor, w1: Tensor, b1: Tensor, w2: Tensor, b2: Tensor, labels: Tensor, rate: Tensor
) -> list[Tensor]:
    weights = [w1, b1, w2, b2]
    loss = ((x @ w1 + b1).relu() @ w2 + b2).sparse_categorical_crossentropy(labels)
    slopes = loss.gradient(*weights)
    Tensor.realize(loss, *slopes)
    return [*(weight - rate * slope for weight, slope in zip(weights, slopes)), loss]


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "matmul": lambda a, b: a @ b,
    "batched-matmul": lambda a, b: a @ b,
    "matrix-vector": lambda matrix, vector: matrix @ vector,
    "vector-matrix": lambda matrix, vector: vector @ matrix,
    "sum": lambda x: x.sum(),
    "softmax": lambda x: x.softmax(-1),
    "layer-norm": lambda x, gain, bias: x.layernorm() * gain + bias,
    "chain": lambda x, y: (((x * y + x) * 0.5 + y).relu() * x + 1) * y,
    "square": lambda x: x * x,
    "transpose": lambda x: x.T,
    "life": life,
    "conv2d": lambda images, filters, **slide: images.conv2d(filters, **slide),
    "attention": attention,
    "causal-attention": partial(attention, causal=True),
    "mlp-sgd": mlp_sgd,
}


def way(job: Job, beam: int) -> Way:
    arrays = job.arrays().items()
    tensors = {n: Tensor(a.ravel()).reshape(a.shape).contiguous().realize() for n, a in arrays}
    device: Any = Device[Device.DEFAULT]

    @TinyJit
    def step() -> None:
        results = job.apply(FUNCTIONS, job.inputs(tensors))()
        pairs = zip(job.written, results if isinstance(results, list) else [results])
        Tensor.realize(*(tensors[name].assign(result) for name, result in pairs))

    def call() -> None:
        if step.cnt < CHECKED_CALLS:
            with Context(BEAM=beam):  # type: ignore[no-untyped-call]
                step()
        else:
            step()
        device.synchronize()

    return Way(f"BEAM={beam}", call, lambda: [tensors[name].numpy() for name in job.written])


def ways(job: Job) -> Iterator[Way]:
    yield way(job, beam=0)
    if job.search:
        yield way(job, beam=2)
