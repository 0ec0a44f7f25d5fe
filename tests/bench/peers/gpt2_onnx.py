"""GPT-2 in ONNX Runtime, written with its own fused attention and GELU, and a key-value cache."""

import json
import os
import time
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime  # type: ignore[import-untyped]
from onnx import TensorProto, helper, numpy_helper
from safetensors.numpy import load_file

MICROSOFT = "com.microsoft"


def version() -> str:
    return str(onnxruntime.__version__)


class Graph:
    def __init__(self, config: dict[str, Any]) -> None:
        self.config = config
        self.nodes: list[Any] = []

    def add(self, op: str, *inputs: str, also: str = "", **attributes: Any) -> str:
        outputs = [f"value{len(self.nodes)}", *filter(None, [also])]
        self.nodes.append(helper.make_node(op, inputs, outputs, **attributes))
        return outputs[0]

    def normalise(self, x: str, name: str) -> str:
        epsilon = self.config["layer_norm_epsilon"]
        return self.add("LayerNormalization", x, f"{name}.weight", f"{name}.bias", epsilon=epsilon)

    def linear(self, x: str, name: str) -> str:
        return self.add("Add", self.add("MatMul", x, f"{name}.weight"), f"{name}.bias")

    def layer(self, x: str, number: int) -> str:
        name = f"h.{number}"
        qkv = [f"{name}.attn.c_attn.weight", f"{name}.attn.c_attn.bias"]
        mixed = self.add(
            "Attention",
            self.normalise(x, f"{name}.ln_1"),
            *qkv,
            "",
            f"past{number}",
            also=f"present{number}",
            domain=MICROSOFT,
            num_heads=self.config["n_head"],
            unidirectional=1,
        )
        x = self.add("Add", x, self.linear(mixed, f"{name}.attn.c_proj"))
        up = self.add("MatMul", self.normalise(x, f"{name}.ln_2"), f"{name}.mlp.c_fc.weight")
        hidden = self.add("FastGelu", up, f"{name}.mlp.c_fc.bias", domain=MICROSOFT)
        return self.add("Add", x, self.linear(hidden, f"{name}.mlp.c_proj"))


@cache
def load(folder: Path) -> tuple[Any, dict[str, Any]]:
    """A session, and its empty caches."""
    config = json.loads((folder / "config.json").read_text())
    stored = load_file(folder / "model.safetensors")
    weights = {name.removeprefix("transformer."): array for name, array in stored.items()}
    weights |= {"head": weights["wte.weight"].T, "last": np.array([-1])}
    graph, layers = Graph(config), range(config["n_layer"])
    tables = [("wte.weight", "tokens"), ("wpe.weight", "positions")]
    x = graph.add("Add", *(graph.add("Gather", *pair) for pair in tables))
    for number in layers:
        x = graph.layer(x, number)
    logits = graph.add(
        "MatMul", graph.normalise(graph.add("Gather", x, "last", axis=1), "ln_f"), "head"
    )

    heads, depth = config["n_head"], config["n_embd"] // config["n_head"]
    declare, floats = helper.make_tensor_value_info, TensorProto.FLOAT
    inputs = [declare(name, TensorProto.INT64, [1, "rows"]) for _, name in tables]
    inputs += [declare(f"past{number}", floats, [2, 1, heads, "past", depth]) for number in layers]
    outputs = [declare(name, floats, None) for name in [logits, *(f"present{n}" for n in layers)]]
    used = {name for node in graph.nodes for name in node.input}
    constants = [numpy_helper.from_array(weights[name], name) for name in used & weights.keys()]
    model = helper.make_model(
        helper.make_graph(graph.nodes, "gpt2", inputs, outputs, constants),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(MICROSOFT, 1)],
        ir_version=8,
    )
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = int(os.environ["OMP_NUM_THREADS"])
    session = onnxruntime.InferenceSession(
        model.SerializeToString(), options, ["CPUExecutionProvider"]
    )
    return session, {f"past{n}": np.zeros((2, 1, heads, 0, depth), np.float32) for n in layers}


def timed(folder: Path, ids: list[int], count: int) -> tuple[list[int], float, float]:
    """As gpt2_torch.timed."""
    session, caches = load(folder)
    fresh, marks = ids, [time.perf_counter()]
    for _ in range(count):
        positions = np.arange(len(ids) - len(fresh), len(ids))[None]
        logits, *presents = session.run(
            None, {"tokens": np.array([fresh]), "positions": positions, **caches}
        )
        caches, fresh = dict(zip(caches, presents)), [int(logits.argmax())]
        ids = ids + fresh
        marks.append(time.perf_counter())
    return ids, marks[1] - marks[0], marks[-1] - marks[1]
