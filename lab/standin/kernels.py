"""Make kernels compute.

PyTorch's CUDA code runs first, so it checks the arguments, allocates the results and raises its own errors. The same
operator's CPU kernel then runs on the same memory, when the stream gets there.
"""

import atexit
import ctypes
import itertools
import os
import threading
from collections.abc import Callable
from functools import partial
from typing import Any

import torch
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_flatten, tree_map

STANDIN = ctypes.CDLL(None)
CPU = torch.device("cpu")
ASSERTED, NOT_SUPPORTED = 710, 801
SLOW_PRODUCT_MS = 300
PRODUCTS = {"mm", "addmm", "bmm", "baddbmm"}
WITHOUT_ARITHMETIC = {
    *("empty", "empty_like", "empty_strided", "new_empty", "new_empty_strided", "resize_", "set_", "_unsafe_view"),
    *("record_stream", "_local_scalar_dense", "is_pinned", "_pin_memory"),
}
NEED_CUB = {"aten.cumsum.default", "aten.sort.default", "aten.sort.stable"}  # whose host code fails on the stand-in
ASSERTION = "/pytorch/aten/src/ATen/native/cuda/{}: {}: block: [0,0,0], thread: [0,0,0] Assertion `{}` failed."
BAD_ROW = ASSERTION.format("Indexing.cu:1237", "indexSelectSmallIndex", "srcIndex < srcSelectDimSize")
BAD_LABEL = ASSERTION.format("Loss.cu:250", "nll_loss_forward_reduce_cuda_kernel_2d", "t >= 0 && t < n_classes")
ASSERTIONS = {"embedding": BAD_ROW, "index_select": BAD_ROW, "nll_loss_forward": BAD_LABEL}

queued: dict[int, tuple[str, Callable[[], object]]] = {}
numbers = itertools.count()


def run_queued(number: int) -> None:
    name, work = queued.pop(number)
    try:
        torch.set_num_threads(1)  # this thread is new, and a team of its own would cost more than it saves
        with torch.inference_mode():
            work()
    except Exception as error:  # never leave wrong values behind in silence
        assertion = ASSERTIONS.get(name) if isinstance(error, IndexError) else None
        os.write(2, f"{assertion or f'The stand-in cannot compute {name}: {error}'}\n".encode())
        STANDIN.standin_cuda_error(ASSERTED if assertion else NOT_SUPPORTED)


RUN_QUEUED = ctypes.CFUNCTYPE(None, ctypes.c_int)(run_queued)


def enqueue(device: int, name: str, work: Callable[[], object]) -> None:
    stream = ctypes.c_void_p(torch.cuda.current_stream(device).cuda_stream)
    if name in PRODUCTS and STANDIN.standin_has_fault(device, b"slow"):
        STANDIN.standin_delay(device, stream, SLOW_PRODUCT_MS)
    queued[number := next(numbers)] = name, work
    STANDIN.standin_compute(device, stream, RUN_QUEUED, number)


def tensors_in(tree: object) -> list[Any]:
    return [leaf for leaf in tree_flatten(tree)[0] if isinstance(leaf, torch.Tensor)]


def on_host(value: Any) -> Any:
    """An argument for the CPU kernel. Like a kernel's pointer, it does not keep the device's memory allocated."""
    if isinstance(value, torch.Tensor) and value.is_cuda:
        storage = value.untyped_storage()
        memory = torch._C._construct_storage_from_data_pointer(storage.data_ptr(), CPU, storage.nbytes())
        return torch.empty(0, dtype=value.dtype).set_(memory, value.storage_offset(), value.shape, value.stride())
    if isinstance(value, torch.Tensor):
        return value.detach().clone()
    return CPU if isinstance(value, torch.device) else None if isinstance(value, torch.Generator) else value


def compute(device: int, name: str, kernel: Callable[[], object], results: list[Any]) -> None:
    for result, values in zip(results, tensors_in(kernel()), strict=False):
        if result.data_ptr() != values.data_ptr() and result.shape == values.shape:  # scratch results differ in shape
            result.copy_(values)
        if name in PRODUCTS and result.numel() and STANDIN.standin_has_fault(device, b"product"):
            result[(0,) * result.dim()] += 1
        if result.is_contiguous():
            STANDIN.standin_written(device, ctypes.c_void_p(result.data_ptr()), ctypes.c_size_t(result.nbytes))


def launch(operator: Any, args: Any, kwargs: Any) -> Any:
    result = operator(*args, **kwargs)
    if on_device := [tensor for tensor in tensors_in((result, args)) if tensor.is_cuda]:
        device, name = on_device[0].device.index, operator.overloadpacket.__name__
        kernel = partial(operator, *tree_map(on_host, args), **tree_map(on_host, kwargs))
        enqueue(device, name, partial(compute, device, name, kernel, list(map(on_host, tensors_in(result)))))
    return result


def copy(target: Any, source: Any, non_blocking: bool = False) -> Any:
    """Only plain bytes travel between devices, so any other copy is converted on each side."""
    operator = torch.ops.aten.copy_.default
    if target.device == source.device:
        return launch(operator, (target, source), {})
    is_alike = (target.dtype, target.shape) == (source.dtype, source.shape)
    if is_alike and target.is_contiguous() and source.is_contiguous():
        return operator(target, source, non_blocking)
    sent, arrived = (torch.empty(target.shape, dtype=target.dtype, device=side.device) for side in (source, target))
    return copy(target, copy(arrived, copy(sent, source)))


def read_back(operator: Any, args: Any, kwargs: Any) -> Any:
    """For an operator whose result the host needs at once, if only for its shape."""
    device = next(tensor.device for tensor in tensors_in(args) if tensor.is_cuda)
    torch.cuda.current_stream(device).synchronize()
    result = operator(*tree_map(on_host, args), **tree_map(on_host, kwargs))
    return tree_map(lambda value: value.contiguous().to(device) if isinstance(value, torch.Tensor) else value, result)


def waits_for_values(operator: Any, args: Any) -> bool:
    tensors = tensors_in(args)
    if operator is torch.ops.aten.index.Tensor:
        return tensors[0].is_cuda and any(index.dtype == torch.bool for index in tensors[1:])
    is_tagged = torch.Tag.data_dependent_output in operator.tags or torch.Tag.dynamic_output_shape in operator.tags
    return (
        (is_tagged or str(operator) in NEED_CUB)
        and len({tensor.device for tensor in tensors}) == 1
        and tensors[0].is_cuda
    )


class Kernels(TorchDispatchMode):  # type: ignore[misc]
    @classmethod
    def _should_skip_dynamo(cls) -> bool:
        return False  # else the first operator imports torch._dynamo, which takes seconds

    def __torch_dispatch__(self, operator: Any, _types: Any, args: Any = (), kwargs: Any = None) -> Any:
        kwargs, name = kwargs or {}, operator.overloadpacket.__name__
        places = {tensor.device.type for tensor in tensors_in(args)} | {getattr(kwargs.get("device"), "type", "cpu")}
        is_view = operator.is_view or torch.Tag.inplace_view in operator.tags
        if places - {"cpu"} != {"cuda"} or operator.namespace != "aten" or is_view or name in WITHOUT_ARITHMETIC:
            return operator(*args, **kwargs)
        if name == "copy_":
            return copy(*args, **kwargs)
        if name == "_to_copy":
            non_blocking = kwargs.pop("non_blocking", False)
            return copy(torch.empty_like(args[0], **kwargs), args[0], non_blocking)
        return (read_back if waits_for_values(operator, args) else launch)(operator, args, kwargs)


MAIN_MODE = Kernels()
"""PyTorch 2.5 crashes when it pops a mode to which nothing else refers."""


def with_kernels(function: Callable[..., object]) -> Callable[..., object]:
    def wrapped(*args: object, **kwargs: object) -> object:
        with Kernels():
            return function(*args, **kwargs)

    return wrapped


def install() -> None:
    """A mode belongs to a thread. Autograd passes it on and a fork keeps it, but printing a tensor drops it."""
    MAIN_MODE.__enter__()
    threading.Thread._bootstrap_inner = with_kernels(threading.Thread._bootstrap_inner)  # type: ignore[attr-defined]
    torch._tensor_str._str_intern = with_kernels(torch._tensor_str._str_intern)
    atexit.register(STANDIN.standin_stop_computing)
