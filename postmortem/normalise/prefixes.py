"""Peel the stack of prefixes that launchers, log shippers and loggers put in front of a line."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from datetime import datetime
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from postmortem.normalise.line import Writer
from postmortem.normalise.masks import by_shape
from postmortem.normalise.times import parse_time
from postmortem.util import limits

_CLOCK = r"\d\d:\d\d:\d\d"
_DATE = r"\d{4}-\d\d-\d\d"
RANK = r"\[rank(?P<rank>\d{1,7})\]: ?"
C10_HEADER = rf"\[(?P<level>[IWEF])(?:(?P<time>\d{{3,4}} {_CLOCK})\.\d+)? [\w.]+:\d+\] ?"
GLOG_HEADER = rf"(?P<level>[IWEF])(?P<time>\d{{4}} {_CLOCK})\.\d+ +(?P<logger>\d{{1,18}}) [^\s\]]+:\d+\] ?"
NCCL_HEADER = r"(?P<host>[A-Za-z0-9][\w.-]*):(?P<pid>\d{1,9}):\d+ \[-?\d+\] (?=.{0,200}NCCL )"
_RAY_PROCESS = r"pid=(?P<pid>\d{1,9})(?:, ip=(?P<host>[\d.]+))?\) ?"

_KNOWN = (
    RANK,
    C10_HEADER,
    GLOG_HEADER,
    NCCL_HEADER,
    # torchrun --tee: a role and a local rank
    r"\[[a-z_]*?(?P<local_rank>\d{1,3})\]:",
    # srun --label
    r"(?:P\d+)? {0,6}(?P<task>\d{1,7}):(?: |$)",
    # Open MPI --tag-output, and Horovod
    r"\[(?:[\w.@-]+,)?(?P<task>\d{1,7})\](?:\[(?P<host>[\w.-]+):\d+\])?<std(?:out|err)>:",
    # vLLM's workers. With data or pipeline parallelism, or within an actor of Ray's, the number is no global rank.
    r"(?<!\d\) )\((?:Vllm)?Worker[ _](?:rank=|TP)(?P<rank>\d{1,7})(?:_EP\d+)? pid=(?P<pid>\d{1,9})\) ?",
    # a Ray actor that names its rank, as NeMo RL's do
    rf"\(\w+\[rank=(?P<rank>\d{{1,7}})\] {_RAY_PROCESS}",
    # Ray, and vLLM's other processes
    rf"\((?:[\w.:=-]+ ){{0,3}}{_RAY_PROCESS}",
    # kubectl logs --prefix
    r"\[pod/(?P<host>[\w.-]+)/[\w.-]+\] ?",
    # pdsh, by address; host names are learnt, since `RuntimeError: ` has their shape
    r"(?P<host>\d{1,3}(?:\.\d{1,3}){3}):(?: |$)",
    # SGLang, of whose numbers the same holds
    rf"(?<!\d\) )\[(?P<time>{_DATE} {_CLOCK})(?:\.\d+)? TP(?P<rank>\d{{1,7}})(?: EP\d+)?\] ?",
    rf"\[(?P<time>{_DATE} {_CLOCK})(?:\.\d+)?(?P<tag>(?: [A-Z_]{{2,8}}\d+)+)\] ?",
    # time stamps of loggers, kubectl, Docker and CloudWatch
    rf"\[?(?P<time>\d{{4}}[-/]\d\d[-/]\d\d[T ]{_CLOCK})(?:[.,:]\d+)?(?P<zone>Z|[+-]\d\d:?\d\d)?\]?[:,]?[ \t]?",
    rf"(?P<time>\d\d/\d\d/\d{{4}} {_CLOCK}) ",
    rf"(?P<level>[IWE])(?:NFO|ARNING|RROR) (?P<time>\d\d-\d\d {_CLOCK}) \[?[\w./]+:\d+\] ?",
    # syslog and journalctl, dmesg -T, dmesg
    rf"(?P<time>[A-Z][a-z]{{2}} [ \d]\d {_CLOCK})(?:\.\d+)? (?P<host>[\w.-]+) [\w.-]+(?:\[\d+\])?: ",
    r"(?P<host>[\w.-]+) kernel: ",
    rf"\[[A-Z][a-z]{{2}} (?P<time>[A-Z][a-z]{{2}} [ \d]\d {_CLOCK} \d{{4}})\] ",
    r"\[ *\+?\d+\.\d{6}\] ",
    # the bars of an exception group's traceback
    r" +[|+] (?=\S|  )",
    # the indentation of a paste
    r"[ \t]+(?=\[rank\d+\]:)",
    # a Markdown quote, but not Python's prompt
    r">(?: |$)",
)


def unnamed(pattern: str) -> str:
    return re.sub(r"\(\?P<\w+>", "(?:", pattern)


class Peeled(NamedTuple):
    text: str
    writer: Writer
    time: datetime | None = None
    level: str = ""
    logger: int | None = None
    zone: str = ""


_NOBODY = Writer()
_LONGEST_STAMP = 36
_Cutter = Callable[[str], tuple[str, ...]]


class Peeler:
    def __init__(self, learnt: tuple[str, ...] = ()) -> None:
        patterns = (*_KNOWN, *learnt)
        self._layers = [re.compile(pattern) for pattern in patterns]
        self._stack = re.compile(f"(?:{'|'.join(map(unnamed, patterns))}){{0,12}}")
        self._layout = by_shape(self._lay_out)
        self._stamp_starts = by_shape(self._find_stamps)

    def depth(self, line: str) -> int:
        """How many characters at the start of the line are prefixes."""
        stack = self._stack.match(line)
        return stack.end() if stack else 0

    def peel(self, line: str) -> Peeled:
        """
        >>> peeled = Peeler().peel(" 1: [default3]:[rank11]:   File 'train.py'")
        >>> peeled.text, peeled.writer[:3]
        ("  File 'train.py'", (11, 3, 1))
        """
        if (layout := self._layout(line)) is None:
            return Peeled(line, _NOBODY)
        who, what = layout
        text, time, level, logger, zone = what(line)
        return Peeled(text, _writer(*who(line)), parse_time(time) if time else None, level, _number(logger), zone)

    def stamps(self, line: str) -> list[str]:
        """The line from each of its prefixes' time stamps on, the outermost first."""
        return [line[start : start + _LONGEST_STAMP] for start in self._stamp_starts(line)]

    def _find_stamps(self, line: str) -> list[int]:
        return [layer.start("time") for layer in self._layers_of(line) if layer.groupdict().get("time")]

    def _layers_of(self, line: str) -> Iterator[re.Match[str]]:
        position, depth = 0, self.depth(line)
        while position < depth:
            yield (layer := next(found for pattern in self._layers if (found := pattern.match(line, position))))
            position = layer.end()

    def _lay_out(self, line: str) -> tuple[_Cutter, _Cutter] | None:
        """What cuts out the writer's fields, and the others. An inner prefix overrides an outer one."""
        if not (depth := self.depth(line)):
            return None
        places = dict.fromkeys((*Writer._fields, *Peeled._fields), slice(0)) | {"text": slice(depth, None)}
        for layer in self._layers_of(line):
            if layer.groupdict().get("time"):
                places["zone"] = slice(0)  # a log shipper's zone is not that of the stamp inside
            places |= {name: slice(*layer.span(name)) for name, value in layer.groupdict().items() if value}
        who, what = itemgetter(*Writer._fields), itemgetter("text", "time", "level", "logger", "zone")
        return itemgetter(*who(places)), itemgetter(*what(places))


def _number(digits: str) -> int | None:
    return int(digits) if digits else None


@lru_cache(maxsize=1 << 16)
def _writer(rank: str, local: str, task: str, host: str, pid: str, tag: str) -> Writer:
    plausible = rank if rank and int(rank) < limits.RANKS else ""
    return Writer(_number(plausible), _number(local), _number(task), host or None, _number(pid), tag)


@lru_cache(maxsize=32)
def _peeler(learnt: tuple[str, ...]) -> Peeler:
    return Peeler(learnt)


# What is known to start a line. Whatever stands in front of it again and again is a prefix.
_LINE_START = re.compile(
    rf'File ["“]|Traceback \(most|frame #\d|{unnamed(RANK)}|{unnamed(C10_HEADER)}|{unnamed(GLOG_HEADER)}'
    rf"|(?<![\w.-]){unnamed(NCCL_HEADER)}|(?<![\w.])\w+Error: "
)
_SAMPLED = 400
_HOST = re.compile(r"(?!\w*(?:Error|Exception|ERROR|WARNING|INFO|wandb))[A-Za-z][\w.-]*:")
_NO_PREFIX = re.compile(
    r"%\||Error|Exception|what\(\)|^[Tt]raceback|\w\(.*\)$|^ |^\((?:Python|C)\)$"
)  # the last is pystack's
_VARIABLE = re.compile(r"([A-Za-z]*\d[\w]*| +)")
_STAMP = re.compile(rf"\d{{4}}-\d\d-\d\d[T ]{_CLOCK}")


def learn_prefixes(lines: list[str]) -> Peeler:
    """A peeler for the known prefixes, and for the unknown ones that repeat in these lines."""
    sample = lines if len(lines) <= 2 * _SAMPLED else lines[:_SAMPLED] + lines[-_SAMPLED:]
    templates = Counter(filter(None, map(_unknown_prefix, sample)))
    return _peeler(tuple(sorted((t for t, count in templates.most_common(4) if count > 1), key=len, reverse=True)))


@by_shape
def _unknown_prefix(line: str) -> str | None:
    known = _peeler(())
    rest = line[known.depth(line) :][:240]
    if not (start := _LINE_START.search(rest)):
        return None
    head = _without_known_tail(rest[: start.start()].rstrip(), known)
    ends_like_one = head[-1:] in tuple("]:|)>-") or re.search(r"\d", head[-12:])
    return _template(head) if ends_like_one and not _NO_PREFIX.search(head) else None


def _without_known_tail(head: str, known: Peeler) -> str:
    for space in re.finditer(r"\s", head):
        tail = head[space.end() :] + " "
        if tail.strip() and known.depth(tail) >= len(tail) - 1:
            return head[: space.start()].rstrip()
    return head


def _template(head: str) -> str:
    """A pattern for this prefix whatever its numbers. Those that are no time of day tell its writers apart."""
    general = _generalise(head)
    if _HOST.fullmatch(head):
        return rf"(?P<host>{_generalise(head[:-1])}):(?: |$)"
    if stamp := _STAMP.search(head):
        before, after = _generalise(head[: stamp.start()]), _generalise(head[stamp.end() :])
        return rf"{before}(?P<time>{_STAMP.pattern}){after}[ \t]?"
    return rf"{general}[ \t]?" if re.search(r"\d:\d\d|\d{6}", head) else rf"(?P<tag>{general})[ \t]?"


def _generalise(text: str) -> str:
    parts = _VARIABLE.split(text)
    parts[::2] = map(re.escape, parts[::2])
    parts[1::2] = (" +" if part.isspace() else r"[A-Za-z]*\d\w*" for part in parts[1::2])
    return "".join(parts)
