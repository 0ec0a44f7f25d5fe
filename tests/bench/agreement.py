"""Compares the tensor library, through the real uirc, with ONNX's test data and with PyTorch.

usage: PYTHON tests/bench/agreement.py [--uirc PATH] [--onnx-data DIR]

PYTHON needs numpy, onnx and torch. The test data is Debian's libonnx-testdata. Exits 1 if any case
is outside the tolerance, or if an op has no case.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

try:
    import numpy as np
    import onnx
    import torch
    from numpy.typing import NDArray
    from torch.nn import functional
except ImportError as error:
    sys.exit(f"{error}: run this with a Python that has numpy, onnx and torch")

Array = NDArray[Any]
Attributes = dict[str, Any]

# An element passes if |ours - theirs| <= ABSOLUTE + RELATIVE * |theirs|.
ABSOLUTE, RELATIVE = 2e-6, 1e-5


@dataclass
class Compiler:
    path: Path

    def output(self, *words: object) -> str:
        command = [str(self.path), *map(str, words)]
        return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout

    def run(self, model: str, sizes: list[int], **inputs: Array) -> dict[str, Array]:
        """The final buffers of a model, by name. Those with no input start as zeros."""
        text = self.output("model", model, *sizes)
        buffers = re.findall(
            r"^(%(\w+) = buffer \[(.*)\] slot=\d+ dtype=(\w+))$", text, re.MULTILINE
        )
        dtypes = {"f32": "<f4", "i32": "<i4"}
        with tempfile.TemporaryDirectory() as folder:
            for line, name, _, dtype in buffers:
                if name in inputs:
                    inputs.pop(name).astype(dtypes[dtype]).tofile(Path(folder, name))
                    text = text.replace(line, f"{line} url={name}")
            assert not inputs, f"{model} has no buffers {list(inputs)}"
            program = Path(folder, "program.uir")
            program.write_text(text + "%check = assert (after 0 %done) 0\n")
            printed = self.output("run", program)
        words = np.array([int(word, 16) for word in printed.split()[1::2]], "<u4")
        results = {}
        for _, name, lengths, dtype in buffers:
            shape = [int(length) for length in lengths.split()]
            mine, words = np.split(words, [int(np.prod(shape))])
            results[name] = mine.view(dtypes[dtype]).reshape(shape)
        return results


class NoMatch(Exception):
    """The case asks for something that the library's op does not offer."""


def require(holds: object) -> None:
    if not holds:
        raise NoMatch


# Each function below takes one ONNX node's inputs and attributes. NumPy only rearranges the inputs
# and outputs, except that it adds a convolution's bias.


def matmul(uirc: Compiler, inputs: list[Array], _: Attributes) -> Array:
    a, b = inputs
    require(a.shape[:-2] == b.shape[:-2] and a.ndim >= 2)
    sizes = [int(np.prod(a.shape[:-2])), *a.shape[-2:], b.shape[-1]]
    return uirc.run("batched-matmul", sizes, a=a, b=b)["out"].reshape(*a.shape[:-1], -1)


def gemm(uirc: Compiler, inputs: list[Array], attributes: Attributes) -> Array:
    require(attributes.get("alpha", 1) == 1 and not any(c.any() for c in inputs[2:]))
    a = inputs[0].T if attributes.get("transA") else inputs[0]
    b = inputs[1].T if attributes.get("transB") else inputs[1]
    return uirc.run("matmul", [*a.shape, b.shape[1]], a=a, b=b)["out"]


def slide(images: Array, attributes: Attributes) -> list[int]:
    """The one stride and the one padding of a window."""
    strides, pads = set(attributes.get("strides", [1])), set(attributes.get("pads", [0]))
    require(images.ndim == 4 and len(strides) == 1 and len(pads) == 1)
    require(set(attributes.get("dilations", [1])) == {1} and attributes.get("group", 1) == 1)
    require("auto_pad" not in attributes and not attributes.get("ceil_mode"))
    return [*strides, *pads]


def conv(uirc: Compiler, inputs: list[Array], attributes: Attributes) -> Array:
    images, filters, *bias = inputs
    sizes = [*images.shape, len(filters), *filters.shape[2:], *slide(images, attributes)]
    out = uirc.run("conv2d", sizes, images=images, filters=filters)["out"]
    return out + bias[0][:, None, None] if bias else out


Op = Callable[[Compiler, list[Array], Attributes], Array]


def pool(model: str) -> Op:
    def op(uirc: Compiler, inputs: list[Array], attributes: Attributes) -> Array:
        (images,) = inputs
        stride, padding = slide(images, attributes)
        size = set(attributes.get("kernel_shape", images.shape[2:]))
        require(len(size) == 1)
        require(model == "max-pool" or padding == 0 or attributes.get("count_include_pad"))
        return uirc.run(model, [*images.shape, *size, stride, padding], images=images)["out"]

    return op


def elementwise(model: str) -> Op:
    def op(uirc: Compiler, inputs: list[Array], _: Attributes) -> Array:
        (x,) = inputs
        return uirc.run(model, [x.size], x=x)["out"].reshape(x.shape)

    return op


def along_an_axis(model: str) -> Op:
    def op(uirc: Compiler, inputs: list[Array], attributes: Attributes) -> Array:
        axis = attributes.get("axis", -1)
        x = np.moveaxis(inputs[0], axis, -1)
        out = uirc.run(model, [x.size // x.shape[-1], x.shape[-1]], x=x)["out"]
        return np.moveaxis(out.reshape(x.shape), -1, axis)

    return op


def layer_norm(uirc: Compiler, inputs: list[Array], attributes: Attributes) -> Array:
    x, gain, bias = inputs
    require("epsilon" not in attributes)  # the model has ONNX's default
    sizes = [x.size // gain.size, gain.size]
    return uirc.run("layer-norm", sizes, x=x, gain=gain, bias=bias)["out"].reshape(x.shape)


def gather(uirc: Compiler, inputs: list[Array], attributes: Attributes) -> Array:
    table, ids = inputs
    require(attributes.get("axis", 0) == 0)
    out = uirc.run("embedding", [len(table), table[0].size, ids.size], table=table, ids=ids)["out"]
    return out.reshape(ids.shape + table.shape[1:])


def cross_entropy(uirc: Compiler, inputs: list[Array], attributes: Attributes) -> Array:
    require(len(inputs) == 2 and "ignore_index" not in attributes)
    require(attributes.get("reduction", b"mean") == b"mean")
    logits, labels = np.moveaxis(inputs[0], 1, -1), inputs[1]
    sizes = [labels.size, logits.shape[-1]]
    return uirc.run("cross-entropy", sizes, logits=logits, labels=labels)["out"]


def reduce_sum(uirc: Compiler, inputs: list[Array], attributes: Attributes) -> Array:
    x, *axes = inputs
    require(not any(a.size for a in axes) and set(attributes) == {"keepdims"})
    out = uirc.run("sum", [x.size], x=x)["out"]
    return out.reshape([1] * x.ndim * attributes["keepdims"])


ONNX_OPS: dict[str, Op] = {
    "MatMul": matmul,
    "Gemm": gemm,
    "Conv": conv,
    "MaxPool": pool("max-pool"),
    "GlobalMaxPool": pool("max-pool"),
    "AveragePool": pool("average-pool"),
    "GlobalAveragePool": pool("average-pool"),
    "Relu": elementwise("relu"),
    "Sigmoid": elementwise("sigmoid"),
    "Softmax": along_an_axis("softmax"),
    "LogSoftmax": along_an_axis("log-softmax"),
    "LayerNormalization": layer_norm,
    "Gather": gather,
    "SoftmaxCrossEntropyLoss": cross_entropy,
    "ReduceSum": reduce_sum,
}


@dataclass
class Comparison:
    group: str
    case: str
    ours: Array
    theirs: Array

    def share_of_tolerance(self) -> float:
        """Above 1 is a failure."""
        if self.ours.shape != self.theirs.shape or not np.isfinite(self.ours).all():
            return np.inf
        error = np.abs(self.ours.astype(float) - self.theirs)
        return float((error / (ABSOLUTE + RELATIVE * np.abs(self.theirs))).max())


def read_tensor(path: Path) -> Array:
    return onnx.numpy_helper.to_array(onnx.load_tensor(str(path)))


def compare_with_onnx(uirc: Compiler, root: Path, unmatched: Counter[str]) -> Iterator[Comparison]:
    """Every case that is one node of a known op, judged by its first output."""
    for path in sorted(root.glob("*/*/model.onnx")):
        graph, data = onnx.load(path).graph, path.parent / "test_data_set_0"
        node = graph.node[0]
        if len(graph.node) > 1 or node.op_type not in ONNX_OPS:
            continue
        values = {fixed.name: onnx.numpy_helper.to_array(fixed) for fixed in graph.initializer}
        fed = [value.name for value in graph.input if value.name not in values]
        values |= {name: read_tensor(data / f"input_{k}.pb") for k, name in enumerate(fed)}
        inputs = [values[name] for name in node.input]
        attributes = {a.name: onnx.helper.get_attribute_value(a) for a in node.attribute}
        group = f"ONNX {node.op_type}"
        try:
            require(inputs[0].dtype == np.float32)
            ours = ONNX_OPS[node.op_type](uirc, inputs, attributes)
            yield Comparison(group, path.parent.name, ours, read_tensor(data / "output_0.pb"))
        except NoMatch:
            unmatched[group] += 1


def arrays(**tensors: torch.Tensor) -> dict[str, Array]:
    return {name: tensor.detach().numpy().copy() for name, tensor in tensors.items()}


def compare_mlp(uirc: Compiler, sizes: list[int]) -> Iterator[Comparison]:
    batch, inputs, hidden, classes = sizes
    x, labels = torch.randn(batch, inputs), torch.randint(classes, [batch])
    shapes = {"w1": [inputs, hidden], "b1": [hidden], "w2": [hidden, classes], "b2": [classes]}
    w = {name: (torch.randn(s) / s[0] ** 0.5).requires_grad_() for name, s in shapes.items()}
    given = arrays(x=x, labels=labels, rate=torch.tensor(0.1), **w)
    loss = functional.cross_entropy((x @ w["w1"] + w["b1"]).relu() @ w["w2"] + w["b2"], labels)
    loss.backward()
    stepped = uirc.run("mlp-sgd", sizes, **given)
    del given["rate"]
    ours = uirc.run("mlp-gradients", sizes, **given)
    yield Comparison("PyTorch MLP loss", str(sizes), ours["loss"], loss.detach().numpy())
    torch.optim.SGD(w.values(), lr=0.1).step()
    for name, weight in w.items():
        assert weight.grad is not None
        case, gradient = f"{name} of {sizes}", weight.grad.numpy()
        yield Comparison("PyTorch MLP gradients", case, ours[f"{name}_gradient"], gradient)
        yield Comparison("PyTorch MLP SGD step", case, stepped[name], weight.detach().numpy())


def compare_adam(uirc: Compiler) -> Iterator[Comparison]:
    weight = torch.randn(500, requires_grad=True)
    adam = torch.optim.Adam([weight], lr=0.01)
    state = arrays(weight=weight, rate=torch.tensor(0.01))
    for step in range(5):
        weight.grad = torch.randn(500)
        state = uirc.run("adam", [500], **state | arrays(gradient=weight.grad))
        adam.step()
        yield Comparison("PyTorch Adam", f"step {step}", state["weight"], weight.detach().numpy())


def compare_with_pytorch(uirc: Compiler) -> Iterator[Comparison]:
    """The MLP, and the ops for which ONNX has no matching case."""
    torch.manual_seed(1)
    for sizes in [128, 784, 128, 10], [7, 33, 19, 3]:
        yield from compare_mlp(uirc, sizes)
    yield from compare_adam(uirc)
    x = torch.linspace(-12, 12, 2001)
    ours = uirc.run("gelu", [len(x)], x=x.numpy())["out"]
    yield Comparison("PyTorch GELU", "tanh", ours, functional.gelu(x, approximate="tanh").numpy())
    query, key, value = torch.randn(3, 4, 50, 16)
    for model in "attention", "causal-attention":
        ours = uirc.run(model, [4, 50, 16], **arrays(query=query, key=key, value=value))["out"]
        causal = model != "attention"
        theirs = functional.scaled_dot_product_attention(query, key, value, is_causal=causal)
        yield Comparison("PyTorch attention", model, ours, theirs.numpy())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--uirc", type=Path, default=Path(__file__).parents[2] / "build/uirc")
    parser.add_argument("--onnx-data", type=Path, default="/usr/share/libonnx-testdata/data")
    options = parser.parse_args()
    if not options.uirc.is_file():
        sys.exit(f"there is no {options.uirc}: run `make`, or give --uirc")
    if not options.onnx_data.is_dir():
        sys.exit(f"there is no {options.onnx_data}: install libonnx-testdata, or give --onnx-data")
    uirc, unmatched = Compiler(options.uirc.resolve()), Counter[str]()

    shares: dict[str, list[float]] = defaultdict(list, {f"ONNX {op}": [] for op in ONNX_OPS})
    for source in compare_with_onnx(uirc, options.onnx_data, unmatched), compare_with_pytorch(uirc):
        for comparison in source:
            shares[comparison.group].append(comparison.share_of_tolerance())
            if shares[comparison.group][-1] > 1:
                print(f"FAILED {comparison.group}: {comparison.case}")

    print(f"Tolerance: {ABSOLUTE} + {RELATIVE} * |expected|. PyTorch {torch.__version__}.\n")
    print(f"{'':30}{'agree':>6}{'differ':>8}{'not offered':>13}{'worst error':>13}")
    for group, found in shares.items():
        agree, worst = sum(share <= 1 for share in found), max(found, default=np.inf)
        print(f"{group:30}{agree:6}{len(found) - agree:8}{unmatched[group]:13}{worst:13.2f}")
    print("\nThe worst error is a share of the tolerance.")
    return 0 if all(found and max(found) <= 1 for found in shares.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
