"""GPT-2 as Hugging Face transformers runs it, and `uirlab train`'s transformer in PyTorch."""

import statistics
import time
from functools import cache
from pathlib import Path
from typing import Any

import torch
import transformers
from torch import nn
from torch.nn import functional

BATCH, TIME, LAYERS, HEADS, WIDTH, ALPHABET = 16, 64, 4, 2, 128, 128

transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()


def version() -> str:
    return f"PyTorch {torch.__version__}, transformers {transformers.__version__}"


@cache
def load(folder: Path) -> Any:
    return transformers.GPT2LMHeadModel.from_pretrained(folder, dtype=torch.float32).eval()


def encode(folder: Path, texts: list[str]) -> list[list[int]]:
    return list(transformers.AutoTokenizer.from_pretrained(folder)(texts)["input_ids"])


def greedy(folder: Path, prompt: str, count: int) -> tuple[list[int], list[float]]:
    """All the ids, less one that ends the text; and by how much each beat the runner-up."""
    model, ids = load(folder), encode(folder, [prompt])[0]
    output = model.generate(
        torch.tensor([ids]),
        attention_mask=torch.ones(1, len(ids), dtype=torch.long),
        max_new_tokens=count,
        do_sample=False,
        output_logits=True,
        return_dict_in_generate=True,
    )
    gaps = [float(-logits.topk(2).values.diff()) for logits in output.logits]
    whole = output.sequences[0].tolist()
    ended = whole[-1] == model.config.eos_token_id
    return whole[: len(whole) - ended], [float("inf")] * len(ids) + gaps


def timed(folder: Path, ids: list[int], count: int) -> tuple[list[int], float, float]:
    """The ids, and the seconds to the first new one and from there on. `generate` is slower."""
    model, past, fresh, marks = load(folder), None, ids, [time.perf_counter()]
    with torch.inference_mode():
        for _ in range(count):
            output = model(torch.tensor([fresh]), past_key_values=past, logits_to_keep=1)
            past, fresh = output.past_key_values, [int(output.logits[0, -1].argmax())]
            ids = ids + fresh
            marks.append(time.perf_counter())
    return ids, marks[1] - marks[0], marks[-1] - marks[1]


class Block(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(WIDTH)
        self.qkv = nn.Linear(WIDTH, 3 * WIDTH, bias=False)
        self.mix = nn.Linear(WIDTH, WIDTH, bias=False)
        self.mlp = nn.Sequential(
            nn.LayerNorm(WIDTH),
            nn.Linear(WIDTH, 4 * WIDTH, bias=False),
            nn.GELU("tanh"),
            nn.Linear(4 * WIDTH, WIDTH, bias=False),
        )

    def forward(self, x: torch.Tensor) -> Any:
        parts = self.qkv(self.norm(x)).view(BATCH, TIME, 3, HEADS, -1).permute(2, 0, 3, 1, 4)
        mixed = functional.scaled_dot_product_attention(*parts, is_causal=True)
        x = x + self.mix(mixed.transpose(1, 2).reshape(x.shape))
        return x + self.mlp(x)


def train(steps: int) -> float:
    """The median seconds of a step, with PyTorch's fused attention and fused AdamW."""
    table, positions = nn.Embedding(ALPHABET, WIDTH), nn.Parameter(torch.randn(TIME, WIDTH))
    blocks = [Block() for _ in range(LAYERS)]
    body = nn.Sequential(*blocks, nn.LayerNorm(WIDTH), nn.Linear(WIDTH, ALPHABET, bias=False))
    optimiser = torch.optim.AdamW([positions, *table.parameters(), *body.parameters()], fused=True)
    seconds = []
    for _ in range(steps):
        text = torch.randint(ALPHABET, (BATCH, TIME + 1))
        start = time.perf_counter()
        logits = body(table(text[:, :-1]) + positions)
        optimiser.zero_grad()
        torch.autograd.backward(
            functional.cross_entropy(logits.flatten(0, 1), text[:, 1:].flatten())
        )
        optimiser.step()
        seconds.append(time.perf_counter() - start)
    return statistics.median(seconds)
