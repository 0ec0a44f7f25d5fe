"""The workloads in JAX, each under `jit`."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
from jax import Array
from job import Job, Way


def version() -> str:
    return str(jax.__version__)


def layer_norm(x: Array, gain: Array, bias: Array) -> Array:
    centred = x - x.mean(-1, keepdims=True)
    return centred * jax.lax.rsqrt((centred**2).mean(-1, keepdims=True) + 1e-5) * gain + bias


def life(cells: Array) -> Array:
    padded = jnp.pad(cells, 1)
    columns = padded[:-2] + padded[1:-1] + padded[2:]
    living = columns[:, :-2] + columns[:, 1:-1] + columns[:, 2:]
    return jnp.where(living == 3, 1, jnp.where(living == 4, cells, 0))


def conv2d(images: Array, filters: Array, stride: int, padding: int) -> Array:
    return jax.lax.conv_general_dilated(images, filters, [stride] * 2, [(padding, padding)] * 2)


def attention(query: Array, key: Array, value: Array, causal: bool = False) -> Array:
    scores = query @ key.mT * query.shape[-1] ** -0.5
    if causal:
        scores = jnp.where(jnp.tri(scores.shape[-1], dtype=bool), scores, -jnp.inf)
    return jax.nn.softmax(scores) @ value


def mlp_sgd(
    x: Array, w1: Array, b1: Array, w2: Array, b2: Array, labels: Array, rate: Array
) -> list[Array]:
    def loss_of(w: list[Array]) -> Array:
        logs = jax.nn.log_softmax(jax.nn.relu(x @ w[0] + w[1]) @ w[2] + w[3])
        return -(logs * jax.nn.one_hot(labels, len(b2))).sum(-1).mean()

    weights = [w1, b1, w2, b2]
    loss, slopes = jax.value_and_grad(loss_of)(weights)
    return [*(weight - rate * slope for weight, slope in zip(weights, slopes)), loss]


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "matmul": lambda a, b: a @ b,
    "batched-matmul": lambda a, b: a @ b,
    "matrix-vector": lambda matrix, vector: matrix @ vector,
    "vector-matrix": lambda matrix, vector: vector @ matrix,
    "sum": lambda x: x.sum(),
    "softmax": lambda x: jax.nn.softmax(x),
    "layer-norm": layer_norm,
    "chain": lambda x, y: (jax.nn.relu((x * y + x) * 0.5 + y) * x + 1) * y,
    "square": lambda x: x * x,
    "transpose": lambda x: x.T,
    "life": life,
    "conv2d": conv2d,
    "attention": attention,
    "causal-attention": partial(attention, causal=True),
    "mlp-sgd": mlp_sgd,
}


def way(job: Job, donates: bool) -> Way:
    """Donating the last results lets JAX write the next ones over them."""
    arrays = {name: jnp.array(array) for name, array in job.arrays().items()}
    results = [arrays.pop(name) for name in job.written]
    constants = list(arrays.values())

    def step(written: list[Array], others: list[Array]) -> list[Array]:
        given = dict(zip([*job.written, *arrays], written + others))
        return list(jax.tree.leaves(job.apply(FUNCTIONS, job.inputs(given))()))

    compiled = jax.jit(step, donate_argnums=[0] if donates else [], keep_unused=True)

    def call() -> None:
        results[:] = compiled(results, constants)
        results[-1].block_until_ready()

    return Way("donated" if donates else "new result", call, lambda: results)


def ways(job: Job) -> Iterator[Way]:
    yield way(job, donates=True)
    yield way(job, donates=False)
