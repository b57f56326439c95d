"""The functions and types of torch that a log's operations stand for: all that a written-out script may name."""

import re
from enum import Enum
from functools import lru_cache

from postmortem.parse.vocabulary import count_elements


class Function(Enum):
    """Of torch.distributed."""

    ALL_REDUCE = "all_reduce"
    ALL_GATHER = "all_gather"
    ALL_GATHER_INTO_TENSOR = "all_gather_into_tensor"
    REDUCE_SCATTER = "reduce_scatter"
    REDUCE_SCATTER_TENSOR = "reduce_scatter_tensor"
    ALL_TO_ALL_SINGLE = "all_to_all_single"
    BROADCAST = "broadcast"
    REDUCE = "reduce"
    GATHER = "gather"
    BARRIER = "barrier"
    SEND = "send"
    RECV = "recv"

    @property
    def has_root(self) -> bool:
        return self in (Function.BROADCAST, Function.REDUCE, Function.GATHER)

    @property
    def gathers(self) -> bool:
        return self in (Function.ALL_GATHER, Function.ALL_GATHER_INTO_TENSOR, Function.GATHER)


class Dtype(Enum):
    """Each is named as a dump spells it."""

    DOUBLE = "float64"
    FLOAT = "float32"
    HALF = "float16"
    BFLOAT16 = "bfloat16"
    LONG = "int64"
    INT = "int32"
    CHAR = "int8"
    BYTE = "uint8"
    BOOL = "bool"


_FUNCTIONS = {function.name.replace("_", ""): function for function in Function} | {
    "ALLREDUCEBARRIER": Function.ALL_REDUCE,  # as the watchdog names NCCL's barrier
    "ALLGATHERBASE": Function.ALL_GATHER_INTO_TENSOR,
    "ALLGATHERSINGLE": Function.ALL_GATHER_INTO_TENSOR,
    "REDUCESCATTERBASE": Function.REDUCE_SCATTER_TENSOR,
    "REDUCESCATTERSINGLE": Function.REDUCE_SCATTER_TENSOR,
    "ALLTOALL": Function.ALL_TO_ALL_SINGLE,  # a dump has one name for both forms
    "ALLTOALLBASE": Function.ALL_TO_ALL_SINGLE,
}
_PEER = re.compile(r"(?:->|<-)(\d{1,6})$")


@lru_cache(maxsize=4096)
def read_function(op: str) -> Function | None:
    """
    >>> read_function("_ALLGATHER_BASE").value, read_function("recv 0<-1").value, read_function("COALESCED")
    ('all_gather_into_tensor', 'recv', None)
    """
    return _FUNCTIONS.get(op.partition(" ")[0].upper().replace("_", ""))


def read_peer(op: str) -> int | None:
    """The group rank at the other end of a dump's transfer.

    >>> read_peer("recv 0<-3"), read_peer("RECV")
    (3, None)
    """
    return int(found[1]) if (found := _PEER.search(op)) else None


def read_dtype(dtypes: str) -> Dtype | None:
    """
    >>> read_dtype("BFloat16 BFloat16").value, read_dtype("ComplexFloat")
    ('bfloat16', None)
    """
    return Dtype.__members__.get(dtypes.partition(" ")[0].upper())


@lru_cache(maxsize=4096)
def read_numel(sizes: str) -> int | None:
    """Of all the inputs of a dump's entry.

    >>> read_numel("[[32, 8], [4]]"), read_numel("[[]]"), read_numel("[]")
    (260, 1, None)
    """
    return sum(count_elements(shape) or 0 for shape in re.findall(r"\[[\d, ]*\]", sizes[1:-1])) or None
