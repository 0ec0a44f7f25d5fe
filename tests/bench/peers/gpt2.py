"""GPT-2 and a small transformer's training step: uirlab beside PyTorch and ONNX Runtime.

It first checks that the tokenizer and the greedy tokens agree with Hugging Face's. Exit status:
0 all agree, 1 some do not, 2 bad usage or a contender failed.
"""

import argparse
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

import gpt2_texts
from job import Failure, measure_limits, output_of
from report import table
from worker import Worker, set_environment

NEW_TOKENS, LONG_PROMPT, TRAINING_STEPS = 64, 256, 40
NEAR_TIE = 1e-3  # between the two best logits, which are about 100 in size
TRAINING_TEXT = "".join(map(chr, range(0x100, 0x180))) * 100  # an alphabet of 128


def generate(options: argparse.Namespace, prompt: str, *flags: object) -> tuple[list[int], str]:
    """The ids that `uirlab generate` prints, and its report."""
    command = [options.uirlab, "generate", "--reference", "--model", options.model, "--ids"]
    words = [str(word) for word in [*command, "-j", options.threads, *flags, "--", prompt]]
    process = subprocess.run(words, capture_output=True, check=False)
    if process.returncode != 0:
        raise Failure(process.stderr.decode())
    return [int(word) for word in process.stdout.split()], process.stderr.decode()


def figure(pattern: str, report: str) -> float:
    return float(re.findall(pattern, report)[-1])


def check_tokenizer(options: argparse.Namespace, torch: Worker) -> bool:
    texts = gpt2_texts.tokenizer_texts(options.random_texts)
    wrong = [
        text
        for text, ids in zip(texts, torch.ask("call", "encode", options.model, texts))
        if generate(options, text, "--tokens", 0)[0] != ids
    ]
    print(f"Tokenizer: {len(texts) - len(wrong)} of {len(texts)} texts give the publisher's ids.")
    for text in wrong[:3]:
        print(f"  differs: {text!a}")
    return not wrong


def check_tokens(options: argparse.Namespace, torch: Worker) -> bool:
    equal, ties, least_gap = 0, 0, float("inf")
    for prompt in gpt2_texts.PROMPTS:
        theirs, gaps = torch.ask("call", "greedy", options.model, prompt, NEW_TOKENS)
        ours, report = generate(options, prompt, "--tokens", NEW_TOKENS)
        alone = generate(options, prompt, "--tokens", NEW_TOKENS, "-j", 1)[1]
        if report.splitlines()[-1] != alone.splitlines()[-1]:
            print(f"  {prompt!r}: the logits are other bits on one thread")
        elif ours == theirs:
            equal += 1
            least_gap = min(least_gap, *gaps[len(ours) - NEW_TOKENS :])
        else:
            place = len(os.path.commonprefix([ours, theirs]))
            print(
                f"  {prompt!r}: token {place} differs; their two best are {gaps[place]:.2g} apart"
            )
            ties += gaps[place] < NEAR_TIE
    total = len(gpt2_texts.PROMPTS)
    print(
        f"Greedy: {equal} of {total} prompts give the tokens of transformers, and {ties} part at a"
    )
    print(
        f"near tie. The closest call that agreed was by {least_gap:.2g}. Each was run on 1 and on"
    )
    print(f"{options.threads} threads, and counts only if all of its logits were the same bits.\n")
    return equal + ties == total


def our_decoding(options: argparse.Namespace) -> float:
    report = generate(options, gpt2_texts.TIMED, "--tokens", NEW_TOKENS)[1]
    return 1 / figure(r"([\d.]+) tokens per second", report)


def our_reading(options: argparse.Namespace, prompt: str) -> float:
    report = generate(options, prompt, "--tokens", 1)[1]
    return figure(rf"{LONG_PROMPT} tokens in ([\d.]+) ms", report) / 1000


def our_training(options: argparse.Namespace, text: Path) -> float:
    flags = ["--text", text, "--steps", TRAINING_STEPS, "-j", options.threads]
    report = output_of(options.uirlab, "train", "--reference", *flags)
    return figure(r"([\d.]+) ms a step", report) / 1000


def race(options: argparse.Namespace, torch: Worker, onnx: Worker, folder: Path) -> float:
    """Prints the table of times, and returns ours for a token."""
    short = generate(options, gpt2_texts.TIMED, "--tokens", 0)[0]
    prompt = gpt2_texts.TIMED + " and" * (LONG_PROMPT - len(short))
    long = generate(options, prompt, "--tokens", 0)[0]
    wanted = generate(options, gpt2_texts.TIMED, "--tokens", NEW_TOKENS)[0]
    (folder / "text").write_text(TRAINING_TEXT)

    def decoding(peer: Worker) -> float:
        ids, _, rest = peer.ask("call", "timed", options.model, short, NEW_TOKENS)
        if ids != wanted:
            raise Failure(f"{peer.name} generates other tokens")
        return float(rest / (NEW_TOKENS - 1))

    def reading(peer: Worker) -> float:
        return float(peer.ask("call", "timed", options.model, long, 1)[1])

    rows: dict[str, list[Callable[[], float]]] = {
        "decode a token": [
            partial(our_decoding, options),
            *(partial(decoding, peer) for peer in (torch, onnx)),
        ],
        f"read {LONG_PROMPT} tokens": [
            partial(our_reading, options, prompt),
            *(partial(reading, peer) for peer in (torch, onnx)),
        ],
        "a training step": [
            partial(our_training, options, folder / "text"),
            partial(torch.ask, "call", "train", TRAINING_STEPS),
        ],
    }
    cells, ours = [], []
    for name, contenders in rows.items():
        rounds = [[measure() for measure in contenders] for _ in range(options.rounds + 1)]
        mine, *theirs = map(statistics.median, zip(*rounds[1:]))  # the first warms up
        peers = [f"{1000 * peer:.1f} ({peer / mine:.2f}x)" for peer in theirs]
        cells.append([name, f"{1000 * mine:.1f}", *peers, ""][:4])
        ours.append(mine)
    heading = ["Workload", "uirlab", torch.name, onnx.name]
    print(table("Milliseconds, and how many times as fast uirlab is.", heading, cells))
    return float(ours[0])


def memory_of(process: int, parents_map: str = "") -> int:
    """Of a process and all below it, in bytes. A page that they share counts once."""
    try:
        rollup = Path(f"/proc/{process}/smaps_rollup").read_text()
        children = [each.read_text() for each in Path(f"/proc/{process}/task").glob("*/children")]
        own = 1024 * int(figure(r"(?m)^Pss: +(\d+)", rollup))
    except (OSError, IndexError):
        return 0  # it has ended
    # A child that uirlab starts as vfork does has its parent's very memory, at the same addresses.
    own_map = rollup.split()[0].split("-")[1]
    below = sum(memory_of(int(child), own_map) for child in " ".join(children).split())
    return below + (0 if own_map == parents_map else own)


def measure_start(options: argparse.Namespace) -> None:
    """The cache must be empty."""
    for state in ("an empty", "a warm"):
        report = generate(options, gpt2_texts.TIMED, "--tokens", NEW_TOKENS)[1]
        print(f"First token with {state} cache: {figure('after ([0-9.]+) s', report):.2f} s")


def measure_memory(options: argparse.Namespace, folder: Path, weight_bytes: int) -> None:
    command = [
        options.uirlab,
        "generate",
        "--reference",
        "--model",
        options.model,
        gpt2_texts.TIMED,
    ]
    # With the heap that users have: the peers' warm one makes calloc touch pages that stay unused.
    environment = {**os.environ, "UIRLAB_CACHE": str(folder / "empty"), "GLIBC_TUNABLES": ""}
    quiet, most = subprocess.DEVNULL, 0
    with subprocess.Popen(command, stdout=quiet, stderr=quiet, env=environment) as process:
        while process.poll() is None:
            most = max(most, memory_of(process.pid))
            time.sleep(0.01)
    print(
        f"Most memory, from an empty cache: {most / 1e6:.0f} MB, {most / weight_bytes:.2f} times the weights"
    )


def measure(options: argparse.Namespace, folder: Path) -> bool:
    set_environment(options.threads, folder)
    os.environ["UIRLAB_CACHE"] = str(folder / "cache")
    if options.rounds:
        measure_start(options)
    with closing(Worker("PyTorch", "gpt2_torch")) as torch:
        print(f"{options.model.name} on {options.threads} threads; {torch.ask('version')}\n")
        agree = options.no_check or check_tokenizer(options, torch) & check_tokens(options, torch)
        if not options.rounds:
            return agree
        with closing(Worker("ONNX Runtime", "gpt2_onnx")) as onnx:
            print(f"ONNX Runtime {onnx.ask('version')}")
            seconds = race(options, torch, onnx, folder)
    weight_bytes = sum(file.stat().st_size for file in folder.glob("cache/weights-*/*"))
    rate = weight_bytes / seconds
    _, limit = measure_limits(options.uirlab, options.uirlab.with_name("uirc"), options.threads)
    print(
        f"Decoding reads {weight_bytes / 1e6:.0f} MB of weights at {rate / 1e9:.1f} GB/s, which is"
    )
    print(f"{rate / limit:.0%} of the {limit / 1e9:.1f} GB/s that a loop which only reads gets.")
    measure_memory(options, folder, weight_bytes)
    return agree


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--uirlab", type=lambda text: Path(text).resolve(), required=True)
    parser.add_argument("--model", type=Path, required=True, help="the folder from `make model`")
    parser.add_argument("--threads", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--rounds", type=int, default=5, help="of timing; with 0 it only checks")
    parser.add_argument("--no-check", action="store_true", help="only time")
    parser.add_argument("--random-texts", type=int, default=100, help="for the tokenizer")
    options = parser.parse_args()
    try:
        with tempfile.TemporaryDirectory() as folder:
            return 0 if measure(options, Path(folder)) else 1
    except Failure as failure:
        print(failure, file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
