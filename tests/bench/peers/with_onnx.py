"""The workloads as ONNX graphs, in ONNX Runtime with its inputs and outputs bound in advance."""

from collections.abc import Iterator

import onnx.parser
import onnxruntime  # type: ignore[import-untyped]
from job import Array, Job, Way

SCORES = """
    scale = Constant<value_float={scale}>()   scaled = Mul(query, scale)
    keys = Transpose<perm=[0,2,1]>(key)       scores = MatMul(scaled, keys)"""
FUSED_ATTENTION = """
    front = Constant<value_ints=[0]>()
    q = Unsqueeze(query, front)   k = Unsqueeze(key, front)   v = Unsqueeze(value, front)
    o = Attention<is_causal={causal}>(q, k, v)   out_new = Squeeze(o, front)"""
PRODUCT = {"MatMul": "out_new = MatMul({a}, {b})"}

# For each model, its graphs by name. The result for buffer NAME is NAME_new.
GRAPHS = {
    "matmul": PRODUCT,
    "batched-matmul": PRODUCT,
    "matrix-vector": {
        "MatMul": "out_new = MatMul(matrix, vector)",
        "Gemm": """
            front = Constant<value_ints=[0]>()   row = Unsqueeze(vector, front)
            o = Gemm<transB=1>(row, matrix)      out_new = Squeeze(o, front)""",
    },
    "vector-matrix": {"MatMul": "out_new = MatMul(vector, matrix)"},
    "sum": {"ReduceSum": "out_new = ReduceSum<keepdims=0>(x)"},
    "softmax": {"Softmax": "out_new = Softmax(x)"},
    "layer-norm": {"LayerNormalization": "out_new = LayerNormalization(x, gain, bias)"},
    "chain": {
        "ops": """
            half = Constant<value_float=0.5>()   one = Constant<value_float=1.0>()
            t1 = Mul(x, y)   t2 = Add(t1, x)   t3 = Mul(t2, half)   t4 = Add(t3, y)
            t5 = Relu(t4)    t6 = Mul(t5, x)   t7 = Add(t6, one)    out_new = Mul(t7, y)"""
    },
    "square": {"Mul": "out_new = Mul(x, x)"},
    "transpose": {"Transpose": "out_new = Transpose(x)"},
    "life": {
        "ops": """
            pads = Constant<value_ints=[1,1,1,1]>()   p = Pad(cells, pads)
            n0 = Constant<value_ints=[0]>()    n1 = Constant<value_ints=[1]>()
            n2 = Constant<value_ints=[2]>()    m2 = Constant<value_ints=[-2]>()
            m1 = Constant<value_ints=[-1]>()   far = Constant<value_ints=[2147483647]>()
            up = Slice(p, n0, m2, n0)   level = Slice(p, n1, m1, n0)   down = Slice(p, n2, far, n0)
            two = Add(up, level)        c = Add(two, down)
            left = Slice(c, n0, m2, n1)   mid = Slice(c, n1, m1, n1)   right = Slice(c, n2, far, n1)
            six = Add(left, mid)          living = Add(six, right)
            three = Constant<value=int32 {{3}}>()   around = Sub(living, cells)
            either = BitwiseOr(around, cells)       lives = Equal(either, three)
            out_new = Cast<to=6>(lives)"""
    },
    "conv2d": {"Conv": "out_new = Conv<strides={strides}, pads={pads}>(images, filters)"},
    "attention": {
        "ops": SCORES + " shares = Softmax(scores)   out_new = MatMul(shares, value)",
        "Attention": FUSED_ATTENTION,
    },
    "causal-attention": {
        "ops": SCORES
        + """
            square = Shape<start=1>(scores)   one = Constant<value_int=1>()
            low = ConstantOfShape<value=float[1] {{-1e30}}>(square)   mask = Trilu(low, one)
            past = Add(scores, mask)   shares = Softmax(past)   out_new = MatMul(shares, value)""",
        "Attention": FUSED_ATTENTION,
    },
    "mlp-sgd": {
        "ops": """
            z = Gemm(x, w1, b1)   hidden = Relu(z)   logits = Gemm(hidden, w2, b2)
            logs = LogSoftmax(logits)   shares = Exp(logs)
            classes = Constant<value=int32[{last}] {{{classes}}}>()
            n0 = Constant<value_ints=[0]>()   n1 = Constant<value_ints=[1]>()
            column = Unsqueeze(labels, n1)   same = Equal(column, classes)   hot = Cast<to=1>(same)
            mean = Constant<value_float={minus_share}>()
            chosen = Mul(logs, hot)   total = ReduceSum<keepdims=0>(chosen)
            loss_new = Mul(total, mean)
            error = Sub(shares, hot)   step = Mul(rate, mean)   down = Mul(error, step)
            back = Gemm<transB=1>(down, w2)   on = Sign(hidden)   inner = Mul(back, on)
            w2_new = Gemm<transA=1>(hidden, down, w2)   w1_new = Gemm<transA=1>(x, inner, w1)
            d2 = ReduceSum<keepdims=0>(down, n0)    b2_new = Add(b2, d2)
            d1 = ReduceSum<keepdims=0>(inner, n0)   b1_new = Add(b1, d1)"""
    },
}


def version() -> str:
    return str(onnxruntime.__version__)


def declare(name: str, array: Array) -> str:
    shape = list(array.shape) if array.ndim else ""
    return f"{'int32' if array.dtype == 'int32' else 'float'}{shape} {name}"


def fill_in(job: Job, graph: str) -> str:
    model, sizes, transposed = job.workload.model, job.workload.sizes, job.workload.transposed
    order = [1, 0] if model == "matmul" else [0, 2, 1]
    turns = "".join(f"{name}_turned = Transpose<perm={order}>({name})\n" for name in transposed)
    return turns + graph.format(
        **{name: f"{name}_turned" if name in transposed else name for name in "ab"},
        scale=f"{max(sizes[-1], 1) ** -0.5:.9e}",
        causal=int(model == "causal-attention"),
        strides=list(sizes[-2:-1]) * 2,
        pads=[sizes[-1]] * 4,
        last=sizes[-1],
        classes=",".join(map(str, range(sizes[-1]))) if model == "mlp-sgd" else "",
        minus_share=f"{-1 / sizes[0]:.9e}",
    )


def way(job: Job, name: str, graph: str) -> Way:
    arrays = job.arrays()
    inputs = ", ".join(declare(name, array) for name, array in job.inputs(arrays).items())
    outputs = ", ".join(declare(f"{name}_new", arrays[name]) for name in job.written)
    text = f'<ir_version: 11, opset_import: ["": 23]> g ({inputs}) => ({outputs}) {{ {graph} }}'
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = job.threads
    model = onnx.parser.parse_model(text).SerializeToString()
    session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])

    # A graph may not write over its input, so weights go to and fro between two sets of arrays.
    spares = {name: array for name, array in job.arrays().items() if name in job.written}
    if job.written == ["out"]:
        spares["out"] = arrays["out"]
    turns = []
    for before, after in (arrays, arrays | spares), (arrays | spares, arrays):
        binding = session.io_binding()
        for buffer, array in job.inputs(before).items():
            binding.bind_input(buffer, "cpu", 0, array.dtype, array.shape, array.ctypes.data)
        for buffer in job.written:
            array = after[buffer]
            binding.bind_output(
                f"{buffer}_new", "cpu", 0, array.dtype, array.shape, array.ctypes.data
            )
        turns.append((binding, after))

    def call() -> None:
        session.run_with_iobinding(turns[0][0])
        turns.reverse()

    return Way(name, call, lambda: [turns[1][1][buffer] for buffer in job.written])


def ways(job: Job) -> Iterator[Way]:
    for name, graph in GRAPHS[job.workload.model].items():
        yield way(job, name, fill_in(job, graph))
