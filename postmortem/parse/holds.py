"""What holds a thread where it stands, by the names in its frames and by the kernel's word."""

import re
from collections.abc import Sequence
from enum import Enum
from itertools import takewhile

from postmortem.parse.frames import Frame, own_frame
from postmortem.parse.stacks import Thread, Usage


class Hold(str, Enum):
    COLLECTIVE = "collective"
    GPU = "gpu"
    """NCCL only enqueues a collective, so a rank waits for its peers wherever it next needs the GPU."""
    BACKWARD = "backward"
    """Where DDP waits for its gradients. Python's frames do not show whether it is computing instead."""
    DATALOADER = "dataloader"
    COMPILER = "compiler"
    DEBUGGER = "debugger"
    SUBPROCESS = "subprocess"
    SOCKET = "socket"
    QUEUE = "queue"
    LOCK = "lock"
    FILE = "file"
    SLEEP = "sleep"
    GIL = "gil"
    COMPUTING = "computing"
    STOPPED = "stopped"
    UNINTERRUPTIBLE = "uninterruptible"
    GONE = "gone"


WAITS = {Hold.COLLECTIVE, Hold.GPU, Hold.BACKWARD}
"""These are, or may be, waits for other ranks. All others are on the rank's own host."""
FROZEN = {Hold.GIL, Hold.STOPPED, Hold.UNINTERRUPTIBLE, Hold.GONE}
"""No program waits for another rank in these ways."""

# Each table is tried in its order. Python's frames are written `path:function`, and native ones `function (library)`.
_PYTHON_OUTER = {
    Hold.DEBUGGER: r"\b(?:pdb|bdb)\.py:|debugpy/",
    Hold.DATALOADER: r"dataloader\.py:(?:_try_get_data|_get_data|_shutdown_workers|_reset)$",
    Hold.COLLECTIVE: (
        r"distributed/(?:distributed_c10d|_functional_collectives|rendezvous)\.py:"
        r"|parallel/distributed\.py:\w+\Z|distributed/utils\.py:_(?:sync|verify)_|distributed/pipelining/\w+\.py:\w+\Z"
    ),
    Hold.COMPILER: (
        r"_dynamo/convert_frame|_inductor/async_compile|_inductor/\w+\.py:_?compile_fx|cpp_extension\.py"
        r"|triton/compiler/compiler\.py:compile$"
    ),
    Hold.GPU: r"torch/(?:cuda|accelerator)/\w+\.py:(?:synchronize|empty_cache)$|distributed/(?:\w+/)?_?fsdp/",
}
_NATIVE_WAITS = {
    Hold.GIL: r"^(?:take_gil|PyEval_RestoreThread|PyEval_AcquireThread) ",
    Hold.COLLECTIVE: r"c10d::|gloo::|ivalue::Future::wait|\(lib[nr]ccl",
    Hold.GPU: r"^(?:cuda|cu|hip)[A-Z]\w* |\(lib(?:cuda(?:rt)?|torch_cuda|amdhip64|hsa-runtime64)[.-]",
    Hold.BACKWARD: r"autograd::ReadyQueue::pop",
}
_PYTHON_INNER = {
    Hold.SUBPROCESS: r"\bsubprocess\.py:|multiprocess(?:ing)?/(?:pool|popen_\w+)\.py:",
    Hold.SOCKET: r"\b(?:socket|ssl|http/client)\.py:|urllib3/",
    Hold.QUEUE: r"\bqueues?\.py:(?:get|put|join)$",
    Hold.LOCK: r"\bthreading\.py:(?:wait|join|acquire|_wait_for\w+)$|filelock/|multiprocessing/synchronize\.py:",
    Hold.FILE: r"torch/serialization\.py:|\b(?:shutil|gzip|tarfile|zipfile|pathlib|genericpath|codecs)(?:\.py|>):",
}
_NATIVE_HOST = {
    Hold.SLEEP: r"^(?:time_sleep|pysleep|u?sleep|_*(?:clock_)?nanosleep)\b",
    Hold.LOCK: r"^(?:\w*acquire_lock\w*|_?PyMutex_Lock\w*|_?PySemaphore_Wait|_*sem_(?:timed)?wait|_*flock|_*lockf)\b",
    Hold.SOCKET: r"^_*(?:libc_)?(?:recv|recvfrom|connect|accept4?|sock_call_ex)\b",
    Hold.SUBPROCESS: r"^_*(?:waitpid|wait4|system)\b",
    Hold.FILE: r"^_*(?:libc_)?(?:p?read|p?write|open|fsync|stat|_Py_read|_Py_write)(?:64)?\b",
    Hold.COMPUTING: r"\((?:libtorch_cpu|libmkl|lib\w*blas|libgomp)",
}
_CLOCK_POLL = r"\A0x\w+ \(\?\)\nclock_gettime "
"""CUDA waits by polling the clock, without the GIL. From there py-spy may fail to unwind to the driver's frames."""
_SOURCE = {Hold.GPU: r"\.(?:item|tolist|cpu)\(\)|synchronize\(", Hold.SLEEP: r"\bsleep\("}
_WCHAN = {
    Hold.FILE: r"pipe_|fifo_open|wait_for_partner|tty_read|nfs|rpc_wait|fuse_|request_wait_answer|io_schedule",
    Hold.LOCK: r"locks_|flock",
    Hold.SOCKET: r"sk_wait|tcp_|inet_|unix_stream",
    Hold.SUBPROCESS: r"^do_wait$",
}


def hold_in_frames(thread: Thread) -> Hold | None:
    """Only the frames inside the user's innermost count: the libraries outside it merely called it."""
    inner = takewhile(lambda frame: not _is_a_getter(frame), inner_frames(thread.frames))
    python = "\n".join(f"{frame.path}:{frame.function}" for frame in inner)
    native = "\n".join(thread.native or ())
    if (wait := _first(_NATIVE_WAITS, native)) is Hold.GIL:
        return wait
    if thread.holds_gil is False and re.search(_CLOCK_POLL, native):
        wait = Hold.GPU
    found = _first(_PYTHON_OUTER, python) or wait or _first(_PYTHON_INNER, python) or _first(_NATIVE_HOST, native)
    is_backward = re.search(r":(?:backward|_engine_run_backward)$", python, re.MULTILINE)
    return found or (Hold.BACKWARD if is_backward else _first(_SOURCE, thread.source))


def _is_a_getter(frame: Frame) -> bool:
    """Such as `get_rank`, which waits for nobody."""
    return frame.path.endswith("distributed_c10d.py") and frame.function.lstrip("_").startswith(("get_", "is_"))


def hold_in_kernel(usage: Usage, *, naps: bool) -> Hold | None:
    """A futex says nothing, since Gloo waits in one. Nor do `naps`, in which a blocking wait polls for NCCL."""
    if usage.file:
        return Hold.SOCKET if usage.file.startswith("socket:") else _first(_WCHAN, usage.wchan) or Hold.FILE
    return Hold.SLEEP if "nanosleep" in usage.wchan and not naps else _first(_WCHAN, usage.wchan)


def inner_frames(frames: Sequence[Frame]) -> Sequence[Frame]:
    own = own_frame(frames)
    return frames[max(n for n, frame in enumerate(frames) if frame is own) + 1 :] if own else frames


def _first(table: dict[Hold, str], text: str) -> Hold | None:
    return next((hold for hold, pattern in table.items() if re.search(pattern, text, re.MULTILINE)), None)
