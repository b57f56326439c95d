"""What a run's lines state of its software and of NCCL's transport."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from postmortem.normalise.line import Line

Facts = dict[str, set[str]]
"""The values that each thing has, on one rank or another."""

_LIBRARIES = (
    "torch|pytorch|nccl|rccl|cuda|rocm|driver|cudnn|python|triton|torchvision|transformers|accelerate|deepspeed|"
    "datasets|tokenizers|peft|trl|lightning|flash[-_]attn|transformer[-_]engine|megatron[-_]core|xformers|numpy|vllm"
)
_NAMES = {"pytorch": "torch", "nccl": "NCCL", "rccl": "RCCL", "cuda": "CUDA", "rocm": "ROCm", "cudnn": "cuDNN"}
_VERSION = re.compile(
    rf"""(?ix) (?<![\w/.-]) (?:
        (?:torch\.version\.)? (?P<known>{_LIBRARIES}) (?:[ _.]+version_*)? ['"]? (?:[ ]*[.:=]+[ ]*|[ ]+)
      | (?P<other>[a-z][\w-]*) (?: [ _.]+version_* ['"]? (?:[ ]*[.:=]+[ ]*|[ ]+) | == )
    ) ['"(]? v? (?P<version>\d+(?:\.\d+)+(?:[.+]?[a-z][\w.+]*\w)?) (?![\w%]|\.\d)
    """
)
_NO_LIBRARY = {"the", "a", "this", "current", "new", "latest", "using", "with", "from", "to", "in", "plugin", "info"}
_OF_ANOTHER_VERSION = re.compile(
    r"(?i)warn|requir|recommend|deprecat|upgrad|remov|support|compatib|install |since|at least|[<>]=|as of|prior to"
    r"|or (?:later|higher|newer)|is available|before|will be|compiled w|trained|saved with|_version\"|loading"
)
_NCCL_BUILD = re.compile(r"NCCL version (\d[\d.]*\d)(?:\+cuda([\d.]+\d))?")
_DRIVERS_CUDA = "CUDA version of the driver"
_SMI = re.compile(r"Driver Version: (\S+) +CUDA Version: ([\d.]+)")
_DRIVER_API = re.compile(r"cudaDriverVersion (\d{1,3})(\d\d)\d\b")

_TRANSPORT = {
    "NCCL network": r"INFO Using network (\S.*)",
    "NCCL network plugin": r"NET/Plugin ?:.*(?:[Uu]sing (internal)|Loaded net plugin (\S.*?)(?: \(v\d+\))?$)",
    "NCCL transport between GPUs": r" via (P2P|SHM|NET/[A-Za-z]+(?: [A-Za-z]+)*|COLLNET|direct shared memory)",
    "NCCL bootstrap interface": r"Bootstrap ?: Using (?:\[0\])?([\w.-]+):",
}
_DEVICES = re.compile(r"NET/(IB|Socket) ?: Using ([^;]*)")
_OVER_THE_NETWORK = re.compile(r" via NET/(?!Socket)")


def versions(lines: Iterable[Line]) -> Facts:
    """The versions that the lines state. PyTorch, NCCL, CUDA and the driver come first."""
    facts = _collect(pair for line in lines for pair in versions_in(line.text))
    first = [name for name in facts if name.startswith(("torch ", "NCCL", "CUDA", "driver"))]
    return {name: facts[name] for name in sorted(facts, key=lambda name: (name not in first, name != "torch version"))}


def versions_in(text: str) -> Iterator[tuple[str, str]]:
    """
    >>> dict(versions_in("NCCL version 2.21.5+cuda12.4"))
    {'NCCL version': '2.21.5', "CUDA version of NCCL's build": '12.4'}
    >>> dict(versions_in("torch=2.4.0+cu121 lr=0.1")), dict(versions_in("this requires torch 2.5"))
    ({'torch version': '2.4.0+cu121'}, {})
    """
    if nccl := _NCCL_BUILD.search(text):
        yield "NCCL version", nccl[1]
        yield from [("CUDA version of NCCL's build", nccl[2])] if nccl[2] else []
    elif smi := _SMI.search(text):
        yield from (("driver version", smi[1]), (_DRIVERS_CUDA, smi[2]))
    elif api := _DRIVER_API.search(text):
        yield _DRIVERS_CUDA, f"{api[1]}.{int(api[2])}"
    elif (stated := list(_VERSION.finditer(text, 0, 1000))) and not _OF_ANOTHER_VERSION.search(text):
        for found in stated:
            if (name := (found["known"] or found["other"]).lower().replace("_", "-")) not in _NO_LIBRARY:
                yield f"{_NAMES.get(name, name)} version", found["version"]


def transport(lines: Iterable[Line]) -> Facts:
    facts = _collect(pair for line in lines if "NCCL INFO" in line.text for pair in _transport_in(line.text))
    return {name: facts[name] for name in (*_TRANSPORT, *facts) if name in facts}


def _transport_in(text: str) -> Iterator[tuple[str, str]]:
    for name, pattern in _TRANSPORT.items():
        if found := re.search(pattern, text):
            yield name, found[found.lastindex or 0].replace("direct shared memory", "SHM")
    if devices := _DEVICES.search(text):
        name = "NCCL InfiniBand devices" if devices[1] == "IB" else "NCCL socket interfaces"
        yield name, " ".join(re.findall(r"\[\d+\]([\w.-]+)", devices[2]))
    if _OVER_THE_NETWORK.search(text):
        yield "GPUDirect RDMA", "on" if "/GDRDMA" in text else "off"


def _collect(pairs: Iterable[tuple[str, str]]) -> Facts:
    facts: Facts = defaultdict(set)
    for name, value in pairs:
        facts[name].add(value)
    return dict(facts)
