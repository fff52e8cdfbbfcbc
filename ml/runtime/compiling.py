"""Runs a trained network quickly: with OpenVINO on a CPU, and in half precision on CUDA."""

import ml.runtime.offline  # noqa: F401

# isort: split
import copy
import threading
import warnings
from collections.abc import Callable
from functools import lru_cache
from queue import SimpleQueue

import openvino
import torch
from torch import Tensor, nn

from ml.segmentation.model import best_device

Network = Callable[[Tensor], Tensor]

_KEPT_SHAPES = 8
_tracing = threading.Lock()  # the tracer and the filter of warnings belong to the whole process


def compile_network(module: nn.Module, example: Tensor, *, cores: int = 1, exact: bool = False) -> Network:
    """A function that does what `module` does now in evaluation mode, from one CPU tensor to a float32 one.

    Several threads may call it at once. On a CPU each call takes `cores` of torch's threads, in bfloat16 where the
    processor has it, unless `exact` asks for float32. An input with another shape than `example` costs a conversion
    the first time, of about a second.
    """
    module = copy.deepcopy(module).eval().requires_grad_(False)
    device = best_device()
    if device.type == "cuda":
        return _on_cuda(module.to(device), device, exact)
    module = module.cpu()
    converted = lru_cache(_KEPT_SHAPES)(lambda shape: _on_cpu(module, example.new_zeros(shape), cores, exact))
    converted(example.shape)
    converting = threading.Lock()

    def run(values: Tensor) -> Tensor:
        with converting:
            network = converted(values.shape)
        return network(values)

    return run


def _on_cuda(module: nn.Module, device: torch.device, exact: bool) -> Network:
    def run(values: Tensor) -> Tensor:
        with torch.no_grad(), torch.autocast("cuda", torch.float16, enabled=not exact):
            output: Tensor = module(values.to(device))
        return output.float().cpu()

    return run


def _on_cpu(module: nn.Module, example: Tensor, cores: int, exact: bool) -> Network:
    with _tracing, warnings.catch_warnings(action="ignore"), torch.no_grad():
        # Left to trace by itself, OpenVINO does it twice more to check the result.
        traced = torch.jit.trace(module, example, check_trace=False)  # type: ignore[no-untyped-call]
        model = openvino.convert_model(traced, example_input=example, input=[example.shape])
    threads = torch.get_num_threads()
    streams = max(1, threads // cores)
    settings: dict[str, object] = {"NUM_STREAMS": streams, "INFERENCE_NUM_THREADS": threads}
    settings["ENABLE_CPU_PINNING"] = False  # two workers would be pinned to the same cores
    if exact:
        settings["INFERENCE_PRECISION_HINT"] = "f32"
    compiled = openvino.Core().compile_model(model, "CPU", settings)
    idle: SimpleQueue[openvino.InferRequest] = SimpleQueue()
    for _ in range(streams):
        idle.put(compiled.create_infer_request())

    def run(values: Tensor) -> Tensor:
        request = idle.get()
        try:
            # Unlike `infer`, this takes whichever stream is free.
            request.start_async(values.detach().contiguous().numpy(), share_inputs=True)
            request.wait()
            return torch.tensor(request.get_output_tensor().data, dtype=torch.float32)
        finally:
            idle.put(request)

    return run
