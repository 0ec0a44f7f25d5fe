"""The commands that put a compiler to work: generate, train, demo and bench; and `uirc model`."""

import json
import math
import random
import struct
from pathlib import Path

from case import Command, Place, case

ONE_LAYER = ["--layers", "1", "--heads", "1"]


def write_weights(path: Path, layers: int, width: int, vocabulary: int, context: int) -> None:
    shapes = {"wte.weight": [vocabulary, width], "wpe.weight": [context, width]}
    pairs = {"ln_f": [width]}
    for layer in range(layers):
        pairs |= {
            f"h.{layer}.ln_1": [width],
            f"h.{layer}.attn.c_attn": [width, 3 * width],
            f"h.{layer}.attn.c_proj": [width, width],
            f"h.{layer}.ln_2": [width],
            f"h.{layer}.mlp.c_fc": [width, 4 * width],
            f"h.{layer}.mlp.c_proj": [4 * width, width],
        }
    for name, shape in pairs.items():
        shapes |= {f"{name}.weight": shape, f"{name}.bias": shape[-1:]}
    header, end = {}, 0
    for name, shape in shapes.items():
        start, end = end, end + 4 * math.prod(shape)
        header[name] = {"dtype": "F32", "shape": shape, "data_offsets": [start, end]}
    text = json.dumps(header).encode()
    chance = random.Random(1)
    block = b"".join(struct.pack("<f", chance.uniform(-0.1, 0.1)) for _ in range(10_007))
    data = (block * (end // len(block) + 1))[:end]
    path.write_bytes(struct.pack("<Q", len(text)) + text + data)


def made_up_model(
    place: Place,
    layers: int = 2,
    width: int = 128,
    merges: int = 0,
    context: int = 4096,
) -> list[str | Path]:
    """The start of a command. The tokenizer is the tiny model's, with that many merges more."""
    folder = place.folder / "model"
    place.run(Command([place.uirlab, "generate", "--make-tiny", folder]))
    tokens = list(json.loads((folder / "vocab.json").read_bytes()))
    lines = (folder / "merges.txt").read_text(encoding="utf-8").splitlines()
    stems = ["Q"]
    for number in range(merges):
        stem, letter = stems[number // 26], chr(ord("A") + number % 26)
        stems.append(stem + letter)
        lines.append(f"{stem} {letter}")
    tokens += stems[1:]
    place.write("model/vocab.json", json.dumps({token: id for id, token in enumerate(tokens)}))
    place.write("model/merges.txt", "\n".join(lines))
    sizes = {"n_layer": layers, "n_head": 2, "n_embd": width, "n_positions": context}
    config = {
        "model_type": "gpt2",
        "vocab_size": len(tokens),
        "eos_token_id": None,
        **sizes,
    }
    place.write("model/config.json", json.dumps(config))
    write_weights(folder / "model.safetensors", layers, width, len(tokens), context)
    return [place.uirlab, "generate", "--model", folder]


@case("uirlab generate", "tokens of prompt", small=1, usual=200)
def prompt(size: int, place: Place) -> Command:
    return Command([*made_up_model(place), "--tokens", 1, " the" * size])


@case("uirlab generate", "tokens made", small=2, usual=200)
def tokens_made(size: int, place: Place) -> Command:
    return Command([*made_up_model(place), "--tokens", size, "--top-k", 40, " the"])


@case("uirlab generate", "layers 256 wide", small=1, usual=6)
def model_size(size: int, place: Place) -> Command:
    return Command([*made_up_model(place, layers=size, width=256), "--tokens", 16, " the"])


@case("uirlab generate --tokens 0", "bytes in one word", small=10, usual=12_000)
def long_word(size: int, place: Place) -> Command:
    word = "".join(random.Random(1).choices(["he", "in", "g", "er", "e"], k=size))[:size]
    return Command([*made_up_model(place, width=2, context=size), "--tokens", 0, word])


@case("uirlab generate --tokens 0", "merges", small=10, usual=50_000)
def vocabulary(size: int, place: Place) -> Command:
    return Command([*made_up_model(place, width=2, merges=size), "--tokens", 0, "QUICK"])


def made_up_images(place: Place, count: int) -> list[str | Path]:
    chance = random.Random(1)
    for prefix, number in {"train": count, "t10k": count // 6}.items():
        images = struct.pack(">4I", 0x803, number, 28, 28) + chance.randbytes(number * 28 * 28)
        labels = struct.pack(">2I", 0x801, number) + bytes(chance.choices(range(10), k=number))
        place.write(f"data/{prefix}-images-idx3-ubyte", images)
        place.write(f"data/{prefix}-labels-idx1-ubyte", labels)
    return [place.uirlab, "train", "--data", "data"]


@case("uirlab train", "images, for an epoch", small=100, usual=30_000)
def images(size: int, place: Place) -> Command:
    return Command([*made_up_images(place, size), "--epochs", 1])


def made_up_text(place: Place, size: int) -> list[str | Path]:
    page = "".join(random.Random(1).choices("abcdeéfgh \n", k=100_000))
    return [
        place.uirlab,
        "train",
        "--text",
        place.write("text", (page * (size // 100_000 + 1))[:size]),
    ]


@case("uirlab train --transformer", "steps of one layer", small=1, usual=100)
def steps(size: int, place: Place) -> Command:
    words = made_up_text(place, 100_000)
    return Command([*words, *ONE_LAYER, "--steps", size, "--checkpoint", "run"])


@case("uirlab train --transformer", "characters of text", small=1000, usual=10_000_000)
def text_size(size: int, place: Place) -> Command:
    return Command([*made_up_text(place, size), *ONE_LAYER, "--steps", 1])


def demo(place: Place, *words: str | int) -> Command:
    """WebGPU is left out, as not every machine has it."""
    return Command([place.uirlab, "demo", *words, "--target", "c", "--target", "cuda"])


@case("uirlab demo squares")
def squares(_: int, place: Place) -> Command:
    return demo(place, "squares")


@case("uirlab demo life", "cells", small=48**2, usual=48**2)
def life(size: int, place: Place) -> Command:
    return demo(place, "life", "--size", math.isqrt(size), "--svg", "life.svg")


@case("uirlab demo vortex", "cells times steps", small=3 * 8**3, usual=3 * 48**3)
def vortex(size: int, place: Place) -> Command:
    return demo(place, "vortex", "--size", round((size / 3) ** (1 / 3)), "--svg", "vortex.svg")


@case("uirlab bench", "kernels", small=1, usual=2)
def bench(size: int, place: Place) -> Command:
    programs = [
        place.run(Command([place.uirc, "model", "relu", 4096 + 64 * n])) for n in range(size)
    ]
    files = [place.write(f"relu{n}.uir", program) for n, program in enumerate(programs)]
    return Command([place.uirlab, "bench", "--compiler", place.uirc, *files])


@case("uirc model", "layers of GPT-2", small=1, usual=12)
def gpt2(size: int, place: Place) -> Command:
    return Command([place.uirc, "model", "gpt2", 1, 128, size, 12, 768, 3072, 50304, 1024, 64])


@case("uirc model", "layers of a training step", small=1, usual=4)
def training_step(size: int, place: Place) -> Command:
    return Command([place.uirc, "model", "transformer-adamw", 16, 64, size, 2, 128, 128])


@case("uirc render", "layers of GPT-2", small=1, usual=12)
def render_gpt2(size: int, place: Place) -> Command:
    return Command([place.uirc, "render", place.write("gpt2.uir", place.run(gpt2(size, place)))])


@case("uirc render", "masked folds into one total", small=10, usual=400)
def masked_folds(size: int, place: Place) -> Command:
    lines = ["%x = buffer 64 slot=0 dtype=f32", "%t0 = alloc [] slot=0 dtype=f32"]
    for n in range(size):
        term = f"(where (cmplt %j{n} {n % 7 + 1}) (index %x %j{n}) 0.0)"
        lines += [
            f"%j{n} = range 64 slot={n}",
            f"%now{n} = after %t{n} %j{n}",
            f"%t{n + 1} = after %t{n} (end (store %now{n} (add %now{n} {term})) %j{n})",
        ]
    lines.append(f"%total = load %t{size}")
    return Command([place.uirc, "render", place.write("folds.uir", "\n".join(lines))])
