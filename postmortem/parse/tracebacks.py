"""Gather the lines of tracebacks and stacks, writer by writer. A garbled line costs only itself."""

import re
from dataclasses import dataclass, field

from postmortem.normalise.line import Line, Writer
from postmortem.parse.events import Event, FatalError, Fate, Link, Raised, Stack
from postmortem.parse.frames import Frame
from postmortem.parse.grammar import Sentence, grammar
from postmortem.scan.literals import Literal
from postmortem.util import limits

CUES = [Literal("Error"), Literal("Exception"), Literal("KeyboardInterrupt"), Literal("Python v3.")]

_SURE_KIND = re.compile(
    r"(?!nccl)(?:[\w<>]+\.)*"  # `ncclSystemError:` is the second line of a message
    r"(?:\w*[A-Za-z](?:Error|Exception|Interrupt|ExceptionGroup)(?:\(\w+\))?|Exception(?:Group)?|SystemExit)"
)
_LIKELY_KIND = re.compile(r"(?:[\w<>]+\.)+(?:[A-Z]\w*[a-z]\w*|\w*error|timeout)|(?:[A-Z]+[a-z]+){2,}")
_MENTION = re.compile(r"(?<![\w.\"'])(?:\w+\.)*[A-Z]\w*[A-Za-z](?:Error|Exception): \S")
_ENTRY_POINT = re.compile(
    r"runpy|__main__\.py|/bin/[\w-]+$|multiprocessing/(?:spawn|process|errors/__init__)\.py|^<string>|hydra/"
)
_SOURCE_CODE = re.compile(r"""\s*(?:raise |assert |except |#|f?["']|-*> ?\d+ |\d+  )""")
_PY_SPY_PROCESS = re.compile(r"Process (\d{1,9}): ")
_PY_SPY_THREAD = re.compile(r"Thread (?:0x)?\w+ \((?:idle|active)")
_SAID_RANK = re.compile(r"Rank (\d{1,6})[:,] ")
PYTHON_WARNING = re.compile(r"\b[A-Z]\w*Warning: ")
_OTHER_VOICE = re.compile(rf"{PYTHON_WARNING.pattern}|^wandb:")
_ONE_LINE_KINDS = {"KeyError", "AttributeError", "IndexError", "NameError", "TypeError", "ZeroDivisionError"}
"""Their messages go on only where a terminal wrapped them."""
_QUOTING_KINDS = ("ExceptionGroup", "CheckpointException")
_MOST_MESSAGE_LINES = 12
_PATIENCE = 60
"""Lines of other output after which an unfinished traceback is given up."""


def _frame(sentence: Sentence, line: Line) -> Frame:
    fields = sentence.fields
    return Frame(fields.get("path", "notebook cell"), int(fields.get("number", 0)), fields.get("function", ""), line)


def _default_group_rank(tag: dict[str, str] | None, line: Line) -> int | None:
    """Up to PyTorch 2.1 a tag names no group, and no line has a global rank: assume that there is one group."""
    if tag is None:
        return None
    group = tag.get("guid") or tag.get("number") or ("0" if line.level and not line.time else None)
    return int(tag["group_rank"]) % limits.RANKS if group == "0" else None


@dataclass
class _Chain:
    """A traceback in the making."""

    heading: Line | None = None
    rank: int | None = None
    fate: Fate | None = None
    links: list[Link] = field(default_factory=list)
    frames: list[Frame] = field(default_factory=list)
    expects: str = "exception"
    """`exception` among the frames, `message` after the exception's line, `nothing` after the message's end."""
    joined_by: str | None = None
    """How the next exception belongs to the last: `chained_cause`, `chained_context` or `inner`."""
    current: int = 0
    others: int = 0
    """Further tracebacks whose lines are mixed into this one's."""
    spawned: int | None = None
    idle: int = 0
    assertion: str = ""
    """The last `assert` among its source lines, which is all that an AssertionError without a message says."""

    def add_frame(self, frame: Frame) -> None:
        if len(self.frames) >= limits.TRACEBACK_FRAMES:
            del self.frames[limits.TRACEBACK_FRAMES // 2]
        self.frames.append(frame)
        self.expects, self.idle = "exception", 0

    def add_exception(self, kind: str, message: str, line: Line) -> None:
        is_whole = not message and line.text.rstrip().endswith(kind)  # a message would follow a colon
        message = message or (self.assertion if kind == "AssertionError" else "")
        link = Link(kind, message, (line,), tuple(self.frames), self.joined_by == "chained_context")
        self.current = self.current if self.joined_by == "inner" else len(self.links)
        self.links.insert(self.current, link)
        self.frames, self.joined_by, self.idle, self.assertion = [], None, 0, ""
        self.expects = "nothing" if kind and is_whole else "message"

    def continue_message(self, line: Line) -> bool:
        link = self.links[self.current]
        if not line.text.strip():
            self.expects = "nothing" if link.message else "message"
            return False
        is_stamped_apart = (line.level or line.time) and not link.lines[0].time
        is_whole = link.kind in _ONE_LINE_KINDS and 0 < len(link.text) < 60 and not link.message.endswith(":")
        if len(link.lines) >= _MOST_MESSAGE_LINES or is_stamped_apart or is_whole or _OTHER_VOICE.search(line.text):
            self.expects = "nothing"
            return False
        message = f"{link.message} {line.text.strip()}".strip()
        self.links[self.current] = Link(link.kind, message, (*link.lines, line), link.frames, link.incidental)
        return True

    def event(self) -> Raised:
        at = min((link.lines[0] for link in self.links), key=lambda line: line.order)
        said = _SAID_RANK.match(self.links[0].message)
        rank = int(said[1]) if said and self.rank is None else self.rank
        return Raised(at=at, rank=rank, links=tuple(self.links), fate=self._fate(), local_rank=self.spawned)

    def _fate(self) -> Fate:
        """Python prints a caught exception from the catching frame down, an uncaught one from the program's start."""
        if self.fate:
            return self.fate
        frames = self.links[-1].frames
        if self.spawned is not None or self.rank is not None:
            return "fatal"
        if self.heading is None or not frames:
            return "fatal" if frames and self.links[-1].lines[0].writer.rank is not None else "likely_fatal"
        from_start = _ENTRY_POINT.search(frames[0].path) or (
            frames[0].function in ("<module>", "") and not frames[0].is_library
        )
        if not from_start:
            return "caught"
        return "fatal" if self.heading.writer.rank is not None else "likely_fatal"


@dataclass
class _ThreadDump:
    """faulthandler's or py-spy's stacks of one process. Both print the innermost frame first."""

    at: Line
    signal: str | None = None
    pid: int | None = None
    threads: list[list[Frame]] = field(default_factory=list)
    current: list[Frame] | None = None

    def event(self) -> Event:
        main = next((frames for frames in self.threads if frames and frames[-1].function == "<module>"), None)
        frames = tuple(reversed((self.signal and self.current) or main or max(self.threads, key=len, default=[])))
        if self.signal:
            return FatalError(at=self.at, signal=self.signal, frames=frames)
        return Stack(at=self.at, frames=frames, pid=self.pid)


class Tracebacks:
    def __init__(self, events: list[Event]) -> None:
        self._events = events
        self._chains: dict[Writer, _Chain] = {}
        self._dumps: dict[Writer, _ThreadDump] = {}
        self._announced: dict[Writer, list[Fate]] = {}
        self._stray_kinds: dict[Writer, str] = {}
        """Python writes an exception's name and its message apart, so another rank's lines can come between."""

    def is_open(self, writer: Writer) -> bool:
        return writer in self._chains or writer in self._dumps

    def among_frames(self, writer: Writer) -> bool:
        return writer in self._chains and self._chains[writer].expects == "exception"

    def take_sentence(self, sentence: Sentence, line: Line, summary_rank: int | None = None) -> None:
        """Take a sentence of python.lark. `summary_rank` is that of the torchrun summary entry being read."""
        writer, fields = line.writer, sentence.fields
        chain = self._chains.get(writer)
        match sentence.alias:
            case "frame":
                self._take_frame(_frame(sentence, line), line)
            case "traceback_heading":
                self._take_heading(line, "inner" in fields, summary_rank)
            case "chained_cause" | "chained_context" if chain and chain.links:
                chain.joined_by, chain.expects = sentence.alias, "exception"
            case "spawn_heading":
                chain = chain or self._open(line)
                chain.spawned, chain.joined_by, chain.expects = (
                    int(fields["spawned"]) % limits.RANKS,
                    "inner",
                    "exception",
                )
            case "ignored_heading" | "thread_heading":
                self._announced.setdefault(writer, []).append(
                    "ignored" if sentence.alias == "ignored_heading" else "caught"
                )
            case "native_error":
                chain = self._open(line, "fatal")
                chain.rank = _default_group_rank(fields.get("tag"), line)
                chain.add_exception("C++ exception", fields["message"], line)
            case "fatal_error":
                self.close(writer)
                self._dumps[writer] = _ThreadDump(line, signal=fields["reason"])
            case "stack_heading":
                dump = self._dumps.setdefault(writer, _ThreadDump(line))
                dump.threads.append([])
                dump.current = dump.threads[-1] if "current" in fields else dump.current

    def take_text(self, line: Line, *, cued: bool) -> bool:
        """Take any other line, and say whether it belongs to a traceback. `cued`: it holds one of CUES."""
        text = line.text.strip()
        if line.writer in self._dumps and self._continue_dump(line, text):
            return True
        if process := _PY_SPY_PROCESS.match(text):
            self.close(line.writer)
            self._dumps[line.writer] = _ThreadDump(line, pid=int(process[1]))
            return False
        chain = self._chains.get(line.writer)
        if text.startswith(": ") and (kind := self._stray_kinds.pop(line.writer, None)):
            (chain or self._open(line)).add_exception(kind, text.lstrip(": "), line)
            return True
        if _SURE_KIND.fullmatch(text):
            self._stray_kinds[line.writer] = text
        if chain and chain.expects == "exception":
            return self._continue_frames(chain, line, text)
        exception = _exception(text, _SURE_KIND) if cued else None
        if chain and chain.expects == "message":
            introduced = chain.links[chain.current].message.endswith(":")
            if (not exception or introduced) and chain.continue_message(line):
                return True
        if exception and (exception[1] or "Interrupt" in text or (chain and chain.others)):
            self._take_stray_exception(chain, *exception, line)
            return True
        if cued and not _SOURCE_CODE.match(text) and (mention := _MENTION.search(text)):
            kind, _, message = text[mention.start() :].partition(": ")
            self._open(line, "caught").add_exception(kind, message, line)
            self.close(line.writer)
            return True
        if chain and text:
            chain.idle += 1
            if chain.idle > _PATIENCE:
                self.close(line.writer)
        return False

    def end_message(self, writer: Writer) -> None:
        if (chain := self._chains.get(writer)) and chain.expects == "message":
            chain.expects = "nothing"

    def close(self, writer: Writer) -> None:
        if (dump := self._dumps.pop(writer, None)) and (dump.signal or any(dump.threads)):
            self._events.append(dump.event())
        if chain := self._chains.pop(writer, None):
            if not chain.links and len(chain.frames) > (0 if chain.heading else 2) and (last := chain.frames[-1].at):
                chain.add_exception("", "", last)  # cut before its last line
            if chain.links:
                self._events.append(chain.event())

    def close_all(self) -> None:
        for writer in [*self._chains, *self._dumps]:
            self.close(writer)

    def _open(self, line: Line, fate: Fate | None = None) -> _Chain:
        self.close(line.writer)
        chain = self._chains[line.writer] = _Chain(fate=fate)
        return chain

    def _take_heading(self, line: Line, inner: bool, summary_rank: int | None) -> None:
        chain = self._chains.get(line.writer)
        announced = self._announced.get(line.writer)
        fate = announced.pop() if announced else None
        if chain and chain.links and (inner or chain.links[-1].kind.endswith(_QUOTING_KINDS)):
            chain.joined_by, chain.expects = "inner", "exception"
        elif chain and chain.expects == "exception":
            chain.others += bool(chain.frames or (chain.heading and not chain.joined_by))
            chain.heading = chain.heading or line
            chain.fate = chain.fate or fate
        elif chain and chain.links[chain.current].message.endswith(":") and chain.expects == "message":
            chain.joined_by, chain.expects = "inner", "exception"
        else:
            chain = self._open(line, fate)
            chain.heading = line
            chain.rank = summary_rank if line.text.lstrip().startswith("traceback") else None

    def _take_frame(self, frame: Frame, line: Line) -> None:
        if (dump := self._dumps.get(line.writer)) and dump.threads:
            if len(dump.threads[-1]) < limits.TRACEBACK_FRAMES:
                dump.threads[-1].append(frame)
            return
        chain = self._chains.get(line.writer)
        if chain and chain.expects != "exception":
            if "ray::" in chain.links[chain.current].message:  # Ray quotes the task's traceback without a heading
                chain.joined_by = "inner"
            else:
                chain = self._open_sibling(chain, line)
        (chain or self._open(line)).add_frame(frame)

    def _open_sibling(self, chain: _Chain, line: Line) -> _Chain:
        """Go on with one of the tracebacks that were mixed into `chain`, or else with one whose start is lost."""
        sibling = self._open(line)
        if chain.others:
            sibling.others, sibling.heading, sibling.fate = chain.others - 1, chain.heading, chain.fate
            sibling.frames = list(chain.links[-1].frames)
        return sibling

    def _take_stray_exception(self, chain: _Chain | None, kind: str, message: str, line: Line) -> None:
        (self._open_sibling(chain, line) if chain else self._open(line)).add_exception(kind, message, line)

    def _continue_frames(self, chain: _Chain, line: Line, text: str) -> bool:
        if not text or _SOURCE_CODE.match(text):
            chain.assertion = text if text.startswith("assert ") else chain.assertion
            return True
        indented = line.text.startswith("   ")
        if exception := _exception(text, _SURE_KIND) or (not indented and _exception(text, _LIKELY_KIND)):
            chain.add_exception(*exception, line)
        elif mention := _MENTION.search(text):
            kind, _, message = text[mention.start() :].partition(": ")
            chain.add_exception(kind, message, line)
        elif text.startswith(("File ", "/", "~")) and (frame := grammar("traceback_body").match(text)):
            chain.add_frame(_frame(frame, line))
        else:
            chain.idle += 1
            if chain.idle > _PATIENCE:
                self.close(line.writer)
            return False
        return True

    def _continue_dump(self, line: Line, text: str) -> bool:
        dump = self._dumps[line.writer]
        if dump.pid is None:
            if text and not text.startswith(("<", "Garbage-collecting", "...")):
                self.close(line.writer)
            return not text
        if _PY_SPY_THREAD.match(text):
            dump.threads.append([])
        elif dump.threads and (frame := grammar("traceback_body").match(text)) and frame.alias == "frame":
            self._take_frame(_frame(frame, line), line)
        elif text and not text.startswith("Python v"):
            self.close(line.writer)
            return False
        return True


def _exception(text: str, kinds: re.Pattern[str]) -> tuple[str, str] | None:
    """The kind and message of a line that is an exception's."""
    if not kinds.fullmatch(text.partition(":")[0].rstrip()[:200]):
        return None
    sentence = grammar("traceback_body").match(text)
    if sentence is None or sentence.alias != "exception_line":
        return None
    return sentence.fields["kind"], sentence.fields.get("message", "")
