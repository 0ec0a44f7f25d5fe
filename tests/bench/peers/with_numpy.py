"""The workloads in NumPy, writing into `out`. In double precision they give the expected values."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from job import CHECKED_CALLS, Array, Job, Way
from numpy.lib.stride_tricks import sliding_window_view


def version() -> str:
    blas = np.show_config("dicts")["Build Dependencies"]["blas"]
    return f"{np.__version__} with {blas['name']} {blas['version']}"


def softmax(x: Array, out: Array) -> Array:
    np.subtract(x, x.max(-1, keepdims=True), out=out)
    np.exp(out, out=out)
    out *= 1 / out.sum(-1, keepdims=True)
    return out


def layer_norm(x: Array, gain: Array, bias: Array, out: Array) -> None:
    np.subtract(x, x.mean(-1, keepdims=True), out=out)
    out *= 1 / np.sqrt(np.vecdot(out, out)[:, None] / x.shape[-1] + 1e-5)
    out *= gain
    out += bias


def chain(x: Array, y: Array, out: Array) -> None:
    np.multiply(x, y, out=out)
    out += x
    out *= 0.5
    out += y
    np.maximum(out, 0, out=out)
    out *= x
    out += 1
    out *= y


def life(cells: Array, out: Array) -> None:
    padded = np.pad(cells, 1)
    columns = padded[:-2] + padded[1:-1] + padded[2:]
    living = columns[:, :-2] + columns[:, 1:-1] + columns[:, 2:]
    np.bitwise_or(living == 3, (living == 4) & cells, out=out)


def conv2d(images: Array, filters: Array, out: Array, stride: int, padding: int) -> None:
    padded = np.pad(images, [(0, 0), (0, 0), (padding, padding), (padding, padding)])
    windows = sliding_window_view(padded, filters.shape[2:], (2, 3))[:, :, ::stride, ::stride]
    columns = windows.transpose(0, 1, 4, 5, 2, 3).reshape(len(images), filters[0].size, -1)
    np.matmul(filters.reshape(len(filters), -1), columns, out=out.reshape(*out.shape[:2], -1))


def attention(query: Array, key: Array, value: Array, out: Array, causal: bool = False) -> None:
    scores = (query * query.shape[-1] ** -0.5) @ key.mT
    if causal:
        scores += np.triu(np.full(scores.shape[1:], -np.inf, scores.dtype), 1)
    np.matmul(softmax(scores, scores), value, out=out)


def mlp_sgd(
    x: Array, w1: Array, b1: Array, w2: Array, b2: Array, labels: Array, loss: Array, rate: Array
) -> None:
    hidden = np.maximum(x @ w1 + b1, 0)
    logits = hidden @ w2 + b2
    slope, chosen = softmax(logits, logits), (np.arange(len(x)), labels)
    loss[...] = -np.log(slope[chosen]).mean()
    slope[chosen] -= 1
    slope *= rate / len(x)
    hidden_slope = (slope @ w2.T) * (hidden > 0)
    w2 -= hidden.T @ slope
    b2 -= slope.sum(0)
    w1 -= x.T @ hidden_slope
    b1 -= hidden_slope.sum(0)


FUNCTIONS: dict[str, Callable[..., object]] = {
    "matmul": lambda a, b, out: np.matmul(a, b, out=out),
    "batched-matmul": lambda a, b, out: np.matmul(a, b, out=out),
    "matrix-vector": lambda matrix, vector, out: np.matmul(matrix, vector, out=out),
    "vector-matrix": lambda matrix, vector, out: np.matmul(vector, matrix, out=out),
    "sum": lambda x, out: np.sum(x, out=out),
    "softmax": softmax,
    "layer-norm": layer_norm,
    "chain": chain,
    "square": lambda x, out: np.square(x, out=out),
    "transpose": lambda x, out: np.copyto(out, x.T),
    "life": life,
    "conv2d": conv2d,
    "attention": attention,
    "causal-attention": partial(attention, causal=True),
    "mlp-sgd": mlp_sgd,
}


def ways(job: Job) -> Iterator[Way]:
    arrays = job.arrays()
    yield Way("out=", job.apply(FUNCTIONS, arrays), lambda: [arrays[n] for n in job.written])


def expected(job: Job) -> list[Array]:
    arrays = {n: a.astype(float) if a.dtype == np.float32 else a for n, a in job.arrays().items()}
    call = job.apply(FUNCTIONS, arrays)
    for _ in range(CHECKED_CALLS if job.written != ["out"] else 1):
        call()
    return [arrays[name] for name in job.written]
