"""What training scripts print: steps, bars, checkpoints, their size and their end.

Every script words these in its own way, so they are recognised by patterns and not by a grammar.
"""

import math
import re
from dataclasses import dataclass

from postmortem.normalise.line import Line, Writer
from postmortem.normalise.masks import by_shape
from postmortem.normalise.splices import BAR
from postmortem.parse.events import Checkpoint, Event, Finished, Progress, WorldSize
from postmortem.scan.literals import Literal
from postmortem.util import limits

_SIZE_WORDS = (
    "world size", "world_size", "worldsize", "num processes", "num_processes=", "(rank ", ", member: ",
    "processes registered", "barrier_key:1 with", " devices (gpus", " gpus (with", "device mesh with parallelism",
)  # fmt: skip
_END_WORDS = (
    "training finish", "training complet", "training done", "training is ", "training has ", "training took",
    "training time ", "' succeeded", "final validation metrics",
    "finished training", "done training", "train_runtime", "trainer.fit` stopped",
)  # fmt: skip
CUES = [Literal(text, ignore_case=True, alarm=False) for text in (*_SIZE_WORDS, *_END_WORDS, "saving ", "saved ")]

_STEP = re.compile(
    r"(?i)(?<![a-z])(?<!warmup_)(?:step|iter|iteration|batch|update|num_updates)"
    r"['\"]?\s*[:=#]?\s*\[?\s*(\d{1,12})(?![\d.]\d|\d)( ?/ *\d)?"
)
_LOSS = re.compile(r"(?i)loss(?: \(\w+\))?['\"]?\s*[:=]?\s*['\"]?(?:tensor\(|\{['\"]\w+['\"]: )?-?\d+\.\d")
_COUNT = re.compile(
    r"(?:(?P<label>.*?):? *\d+%\|[^|]*\| *|(?P<plain>.*?): *|.*? )"
    r"(?P<done>\d{1,12})(?:\.\d+\w?)?(?:/[\d.?]+\w?| ?\w+)? \[\d"
)
_TRAINING_LABEL = re.compile(r"(?i)^\W*(?:train(?!ing (?:data|set))|epoch|step|iter|\d)|loss")
_SAID_RANK = re.compile(r"\[(?:[Rr]ank|RANK)[ :=_]*(\d{1,6})[\]/]|^(?:[Rr]ank|RANK) (\d{1,6}) ?[:|]")
_WORLD_SIZE = re.compile(
    r"""(?ix)
      (?<![a-z_]) (?<!local[ ]) (?<!parallel[ -]) (?<!group[ ]) (?<![dtp]p[ ]) (?:dist_|distributed_)?
      world[_ -]?size ['"]? [\s.]* (?:[:=(]|is|of)? \s* (\d{1,7}) (?!\d|[ ]!=)
    | (?<![a-z_]) num[ _]processes (?::[ ]|=) (\d{1,7})     # accelerate
    | \(rank[ ]\d+/(\d{1,7})\)
    | member:[ ]\d+/(\d{1,7}) | registered\.[ ]starting[ ]with[ ](\d{1,7})     # Lightning
    | store_based_barrier_key:1[ ]with[ ](\d{1,7})[ ]nodes
    | (?:training[ ]on|using)[ ](\d{1,7})[ ](?:gpus|devices)[ ]\(     # fairseq
    """
)
_CHECKPOINT = re.compile(
    r"(?i)\b(?:saving|saved)\b(?=.{0,120}(?:checkpoint|ckpt|snapshot|\.pt))"
    r".{0,80}?(?:\b(?:to|at|in|as|checkpoint):?|:) +['\"]?([\w.~-]*/[^\s'\",]+|[\w.-]+\.(?:pth?|ckpt))"
)
_FINISHED = re.compile(
    r"(?i)\btraining (?:has |is )?(?:finished|completed?|done)\b(?! for| in \d)"
    r"|\b(?:finished|done) training\b(?! epoch| step)"
    r"|\btraining took \d|'train_runtime'|fit` stopped"
    r"|^Job '[\w-]+' succeeded|Final validation metrics"  # Ray and verl
    r"|(?:^|\] )Training time (?:\d+ days?, )?\d+:\d\d:\d\d$"  # torchvision's reference scripts, and their many heirs
)
_PART_FINISHED = re.compile(
    r"(?i)\b(?:epoch|fold|round|trial)\W{0,3}\d[\d/]*\W{0,4}(?:training|finished|done)\b"
    r"|\b(?:training|finished|completed?|done)\W{1,3}(?:(?:of|on|for) )?(?:epoch|fold|round|trial)\W{0,3}\d"
)
_CODE = re.compile(r"\s*(?:\+ )?(?:print\w*\(|log\w*[.(]|echo |def |# )")
# torchtitan states its parallel degrees, and not their product. Expert parallelism reuses the same ranks.
_MESH = re.compile(r"\b(?:pp|dp_replicate|dp_shard|cp|tp)=(\d{1,6})")


def said_rank(line: Line) -> int | None:
    """The rank that a script's own logger names. In PyTorch's C++ lines `[Rank 1]` is a rank in some group."""
    if line.level or not (found := _SAID_RANK.search(line.text, 0, 100)):
        return None
    return int(found[1] or found[2])


def read_fact(line: Line) -> Event | None:
    """The event in a line that holds one of CUES."""
    text = line.text
    if _CODE.match(text):
        return None
    if 1 < (size := _world_size(text)) < limits.RANKS:
        return WorldSize(at=line, size=size)
    if _FINISHED.search(text) and not _PART_FINISHED.search(text):
        return Finished(at=line, rank=said_rank(line))
    if saved := _CHECKPOINT.search(text):
        return Checkpoint(at=line, path=saved[1].rstrip("."))
    return None


def _world_size(text: str) -> int:
    if stated := _WORLD_SIZE.search(text):
        return int(stated[stated.lastindex or 1])
    return math.prod(map(int, _MESH.findall(text)[:5])) if "device mesh with parallelism" in text else 0


@dataclass(frozen=True)
class _Shape:
    """Where a progress line holds its step, and its label if it shows something other than training."""

    step: slice | None
    activity: slice | None = None
    bar: bool = False


@by_shape
def _shape(line: str) -> _Shape | None:
    text = line[:600]
    if (bar := BAR.search(text)) and (count := _COUNT.match(text, 0, bar.start() + 2)):
        group = "label" if count["label"] is not None else "plain"
        label = (count[group] or "").strip()
        is_training = not label or _TRAINING_LABEL.search(label) or _LOSS.search(text)
        return _Shape(slice(*count.span("done")), None if is_training else slice(*count.span(group)), bar=True)
    step = _STEP.search(text)
    if _LOSS.search(text) or (step and (step[2] or step.start() == 0) and "batch" not in step[0].lower()):
        return _Shape(slice(*step.span(1)) if step else None)
    return None


@dataclass
class _Run:
    line: Line
    shape: _Shape
    state: str
    advances: int = 1


class ProgressRuns:
    """Folds each writer's steps, between one piece of trouble and the next, into one event."""

    def __init__(self, events: list[Event]) -> None:
        self._events = events
        self._runs: dict[tuple[Writer, int | None, bool, bool], _Run] = {}

    def take(self, line: Line, rank: int | None) -> bool:
        """Whether the line shows progress."""
        if (shape := _shape(line.text)) is None:
            return False
        if shape.bar and "[00:00<00:00" in line.text:
            return True  # a loop that took no time was no training
        state = line.text[shape.step] if shape.step else line.text
        key = line.writer, rank, shape.bar, shape.activity is None
        if run := self._runs.get(key):
            run.advances += state != run.state
            run.line, run.shape, run.state = line, shape, state
        else:
            self._runs[key] = _Run(line, shape, state)
        return True

    def flush(self) -> None:
        for (_, rank, _, _), run in self._runs.items():
            shape = run.shape
            step = int(run.state) if shape.step and run.state.isdecimal() else None
            activity = " ".join(run.line.text[shape.activity].split())[-60:] if shape.activity else None
            self._events.append(
                Progress(at=run.line, rank=rank, step=step, activity=activity, bar=shape.bar, advances=run.advances)
            )
        self._runs.clear()
