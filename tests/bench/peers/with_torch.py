"""The workloads in PyTorch, an op at a time."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import torch
from job import Job, Way
from torch import Tensor
from torch.nn import functional


def version() -> str:
    return str(torch.__version__)


def life(cells: Tensor) -> Tensor:
    padded = functional.pad(cells, (1, 1, 1, 1))
    columns = padded[:-2] + padded[1:-1] + padded[2:]
    living = columns[:, :-2] + columns[:, 1:-1] + columns[:, 2:]
    return (living == 3) | ((living == 4) & cells)


def attention(query: Tensor, key: Tensor, value: Tensor, causal: bool = False) -> Tensor:
    # The fused kernel takes only four axes.
    batches = query[None], key[None], value[None]
    return functional.scaled_dot_product_attention(*batches, is_causal=causal)[0]


# Gradients written by hand cost less than autograd's, and compile as one graph.
def mlp_sgd(
    x: Tensor, w1: Tensor, b1: Tensor, w2: Tensor, b2: Tensor, labels: Tensor, rate: Tensor
) -> Tensor:
    hidden = torch.addmm(b1, x, w1).relu_()
    logs = torch.addmm(b2, hidden, w2).log_softmax(-1)
    chosen = (labels[:, None] == torch.arange(len(b2), device=x.device)).float()
    slope = (logs.exp() - chosen) * (rate / len(x))
    hidden_slope = (slope @ w2.T) * (hidden > 0)
    w2.addmm_(hidden.T, slope, alpha=-1)
    b2 -= slope.sum(0)
    w1.addmm_(x.T, hidden_slope, alpha=-1)
    b1 -= hidden_slope.sum(0)
    return (logs * chosen).sum() / -len(x)


FUNCTIONS: dict[str, Callable[..., Tensor]] = {
    "matmul": lambda a, b: a @ b,
    "batched-matmul": lambda a, b: a @ b,
    "matrix-vector": lambda matrix, vector: matrix @ vector,
    "vector-matrix": lambda matrix, vector: vector @ matrix,
    "sum": lambda x: x.sum(),
    "softmax": lambda x: x.softmax(-1),
    "layer-norm": lambda x, gain, bias: functional.layer_norm(x, gain.shape, gain, bias),
    "chain": lambda x, y: (((x * y + x) * 0.5 + y).relu() * x + 1) * y,
    "square": lambda x: x * x,
    "transpose": lambda x: x.T.contiguous(),
    "life": life,
    "conv2d": lambda images, filters, **slide: functional.conv2d(images, filters, **slide),
    "attention": attention,
    "causal-attention": partial(attention, causal=True),
    "mlp-sgd": mlp_sgd,
}


def chain_into(x: Tensor, y: Tensor, out: Tensor) -> Tensor:
    torch.addcmul(x, x, y, out=out)
    return torch.add(y, out, alpha=0.5, out=out).relu_().mul_(x).add_(1).mul_(y)


INTO_OUT: dict[str, Callable[..., Tensor]] = {
    "matmul": lambda a, b, out: torch.mm(a, b, out=out),
    "batched-matmul": lambda a, b, out: torch.bmm(a, b, out=out),
    "matrix-vector": lambda matrix, vector, out: torch.mv(matrix, vector, out=out),
    "vector-matrix": lambda matrix, vector, out: torch.mv(matrix.T, vector, out=out),
    "sum": lambda x, out: torch.sum(x, 0, out=out),
    "softmax": lambda x, out: torch.softmax(x, -1, out=out),
    "chain": chain_into,
    "square": lambda x, out: torch.mul(x, x, out=out),
    # With a third axis the copy is the general one, which uses all the threads.
    "transpose": lambda x, out: out[None].copy_(x.T[None])[0],
}


def way(
    job: Job,
    name: str,
    functions: dict[str, Callable[..., Any]],
    has_out: bool,
    device: str = "cpu",
) -> Way:
    torch.set_num_threads(job.threads)
    torch.set_grad_enabled(False)
    tensors = {name: torch.from_numpy(array).to(device) for name, array in job.arrays().items()}
    function = job.apply(functions, tensors if has_out else job.inputs(tensors))
    last = job.written[-1]

    def call() -> None:
        del tensors[last]  # freed first, so that the new result gets the same warm memory
        tensors[last] = function()

    return Way(name, call, lambda: [tensors[name] for name in job.written])


def ways(job: Job, device: str = "cpu") -> Iterator[Way]:
    yield way(job, "new result", FUNCTIONS, has_out=False, device=device)
    if job.workload.model in INTO_OUT:
        yield way(job, "out=", INTO_OUT, has_out=True, device=device)
