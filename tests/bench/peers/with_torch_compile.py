"""PyTorch's workloads, each compiled as one graph for its exact shapes."""

from collections.abc import Iterator

import torch
import with_torch
from job import Failure, Job, Way
from torch._inductor.cpu_vec_isa import pick_vec_isa


def version() -> str:
    if not pick_vec_isa():
        raise Failure("torch.compile cannot build vector code here: is g++ installed?")
    return f"{torch.__version__} for {str(pick_vec_isa()).split()[0]}"


def ways(job: Job) -> Iterator[Way]:
    torch.compiler.reset()  # or, after eight shapes of one function, it would stop compiling
    model = job.workload.model
    compiled = torch.compile(with_torch.FUNCTIONS[model], fullgraph=True, dynamic=False)
    yield with_torch.way(job, "new result", {model: compiled}, has_out=False)
