"""Stack frames, which of them are the user's own, and the exceptions that carry them."""

import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from postmortem.normalise.line import Line

_LIBRARY = re.compile(
    r"(?:site|dist)-packages|[/\\][Ll]ib(?:64)?[/\\](?:python\d|\w+\.py)|^<(?!ipython)|(?:^|/)torch/|torchinductor_|/bin/[\w-]+$"
)
_WELL_KNOWN = re.compile(
    r"(?:accelerate|aiohttp|botocore|deepspeed|filelock|fsspec|huggingface_hub|lightning\w*|multiprocess|numpy|pandas|peft"
    r"|PIL|pyarrow|pytorch_lightning|ray|requests|safetensors|streaming|torch\w+|tqdm|transformers|triton|trl|urllib3|vllm"
    r"|wandb|webdataset)/|datasets/(?:arrow_|iterable_|builder|load\.py|utils/)"
)
_FUNCTIONAL = "distributed/_functional_collectives.py"
_PLUMBING = re.compile(r"$|<|_(?!_next__)|wrap|inner|decorate|apply$")
_TORCHRUN = re.compile(r"torch/distributed/run\.py$|distributed/(?:launcher/api\.py$|elastic/rendezvous/dynamic_)")
_C10D = re.compile(r"distributed_c10d\.py$")


@dataclass(frozen=True, slots=True)
class Frame:
    path: str
    number: int
    """0 where the log gives none."""
    function: str
    at: Line | None = None
    """Where the log shows it. None in a dump."""
    installed: bool = False
    """Whether it is a library's, though its path is too short to show that."""

    @property
    def is_library(self) -> bool:
        return self.installed or _is_of_a_library(self.path)

    @property
    def file_name(self) -> str:
        return re.split(r"[/\\]", self.path)[-1]

    def __str__(self) -> str:
        return (
            self.file_name
            + (f":{self.number}" if self.number else "")
            + (f" ({self.function})" if self.function not in ("", "<module>") else "")
        )


@dataclass(frozen=True, slots=True)
class Link:
    """One exception of a chain."""

    kind: str
    message: str
    lines: tuple[Line, ...]
    frames: tuple[Frame, ...]
    """From the outermost to the innermost."""
    incidental: bool = False
    """Whether it merely happened during the handling of the one before."""

    @property
    def text(self) -> str:
        return f"{self.kind}: {self.message}" if self.message else self.kind

    @property
    def headline(self) -> str:
        """The text without the lines that follow its first."""
        rest = " ".join(line.text.strip() for line in self.lines[1:])
        return self.text.removesuffix(rest).rstrip(": ") if rest != self.message else self.text


Fate = Literal["fatal", "likely_fatal", "caught", "ignored"]


@lru_cache(maxsize=1 << 14)
def _is_of_a_library(path: str) -> bool:
    return bool(_LIBRARY.search(path))


def is_installed(short_path: str) -> bool:
    """For a path that starts at its package.

    >>> is_installed("queue.py"), is_installed("transformers/trainer.py"), is_installed("data/queue.py")
    (True, True, False)
    """
    package = short_path.partition("/")[0].removesuffix(".py")
    return (package in sys.stdlib_module_names and package != "code") or bool(_WELL_KNOWN.match(short_path))


def own_frame(frames: Sequence[Frame]) -> Frame | None:
    """The innermost frame of the user's code. Frames run from the outermost to the innermost."""
    return next((frame for frame in reversed(frames) if not frame.is_library), None)


def outline(frames: Sequence[Frame]) -> str:
    """The way from the user's code, or else from the outermost frame, to the innermost.

    >>> outline([Frame("train.py", 9, "main"), Frame("torch/a.py", 1, "wrapper"), Frame("torch/b.py", 2, "barrier")])
    'train.py:9 (main) → barrier'
    """
    if not frames:
        return ""
    start = own_frame(frames) or frames[0]
    inner = dict.fromkeys(f.function for f in frames[frames.index(start) + 1 :] if not _PLUMBING.match(f.function))
    names = list(inner) if len(inner) <= 3 else [*list(inner)[:2], "…", list(inner)[-1]]
    return " → ".join([str(start), *names])


def is_torchrun(frames: Sequence[Frame]) -> bool:
    """Whether a stack is the launcher's own."""
    return any(_TORCHRUN.search(frame.path) for frame in frames)


def distributed_call(frames: Sequence[Frame]) -> str | None:
    """The function of torch.distributed in which a stack stands, or `backward`, where DDP reduces gradients."""
    if call := next((frame.function for frame in frames if _C10D.search(frame.path) and frame.function), None):
        return call
    if any(frame.path.endswith(_FUNCTIONAL) for frame in frames):  # there it only waits, so the outer call says more
        return next((frame.function for frame in frames if "torch/distributed/" in frame.path), None)
    return "backward" if frames and frames[-1].function in ("backward", "_engine_run_backward") else None
