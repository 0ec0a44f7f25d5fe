"""What is timed: models of `uirc model` with their sizes, in fixed lists or drawn from a seed."""

import math
import random
import re
from dataclasses import dataclass

# The shapes that the compiler is tuned to.
STANDARD = [
    "matmul 256 256 256",
    "matmul 1024 1024 1024",
    "matmul 1000 777 333",
    "matrix-vector 4096 4096",
    "sum 16777216",
    "softmax 4096 1024",
    "layer-norm 4096 1024",
    "chain 4194304",
    "square 4194240",
    "transpose 4096 4096",
    "life 2048 2048",
    "conv2d 8 64 56 56 64 3 3 1 1",
    "attention 8 512 64",
    "mlp-sgd 128 784 128 10",
]

# Small, odd, prime, tall and thin, transposed, batched.
OTHERS = [
    "matmul 64 64 64",
    "matmul 509 251 1021",
    "matmul 8192 64 24",
    "matmul 16 2048 2048",
    "matmul 384 640 512 a.T",
    "matmul 384 640 512 b.T",
    "batched-matmul 48 100 60 72",
    "matrix-vector 30011 127",
    "vector-matrix 3072 768",
    "sum 1000003",
    "softmax 20011 37",
    "softmax 32 50257",
    "layer-norm 1009 769",
    "chain 100003",
    "square 4099",
    "transpose 1531 2039",
    "life 499 1013",
    "conv2d 3 19 37 41 45 5 5 2 2",
    "causal-attention 12 197 48",
    "mlp-sgd 61 301 97 13",
]

# For each model that the peers have, the range that each of its sizes is drawn from.
RANGES = {
    "matmul": [(16, 1500)] * 3,
    "batched-matmul": [(2, 64), (8, 200), (8, 200), (8, 200)],
    "matrix-vector": [(100, 6000)] * 2,
    "vector-matrix": [(100, 6000)] * 2,
    "sum": [(10**4, 2 * 10**7)],
    "softmax": [(16, 5000)] * 2,
    "layer-norm": [(16, 5000)] * 2,
    "chain": [(10**4, 8 * 10**6)],
    "square": [(10**4, 8 * 10**6)],
    "transpose": [(100, 5000)] * 2,
    "life": [(100, 3000)] * 2,
    "conv2d": [(1, 8), (3, 96), (14, 64), (14, 64), (8, 96), (1, 5), (1, 5), (1, 2), (0, 2)],
    "attention": [(1, 16), (32, 800), (16, 128)],
    "causal-attention": [(1, 16), (32, 800), (16, 128)],
    "mlp-sgd": [(16, 256), (64, 1024), (32, 256), (2, 100)],
}


@dataclass(frozen=True)
class Workload:
    model: str
    sizes: tuple[int, ...]
    transposed: tuple[str, ...]  # the matrices that are stored with their last two axes swapped

    @staticmethod
    def parse(name: str) -> "Workload":
        """From `MODEL SIZES...`. After a matmul's sizes, `a.T` or `b.T` transposes that input."""
        model, *words = name.split() or [""]
        if model not in RANGES:
            raise ValueError(f"the peers have no model '{model}', only {', '.join(RANGES)}")
        marks = [word for word in ("a.T", "b.T") if word in words and "matmul" in model]
        sizes = [word for word in words if word not in marks]
        if len(sizes) != len(RANGES[model]) or not all(re.fullmatch("[0-9]+", n) for n in sizes):
            raise ValueError(f"'{name}': {model} takes {len(RANGES[model])} whole numbers")
        return Workload(model, tuple(map(int, sizes)), tuple(mark[0] for mark in marks))

    def __str__(self) -> str:
        return " ".join([self.model, *map(str, self.sizes), *(f"{m}.T" for m in self.transposed)])

    def matmul_flops(self) -> int | None:
        return 2 * math.prod(self.sizes) if "matmul" in self.model else None


def draw(seed: int) -> list[str]:
    """A workload of each model. Sizes are even on a logarithmic scale, so small ones come up."""
    chance = random.Random(seed)
    names = []
    for model, ranges in RANGES.items():
        sizes = [
            int((low + 1) * ((high + 2) / (low + 1)) ** chance.random()) - 1 for low, high in ranges
        ]
        mark = chance.choice(["", "", "a.T", "b.T"]) if "matmul" in model else ""
        names.append(" ".join([model, *map(str, sizes), mark]).strip())
    return names
