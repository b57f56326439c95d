"""Hand each line to the traceback or thread dump that its writer is printing. A garbled line costs only itself."""

import re

from postmortem.normalise.line import Line, Writer
from postmortem.normalise.masks import mask
from postmortem.parse.chains import Chain, frame_of
from postmortem.parse.events import Event, Raised
from postmortem.parse.frames import Fate, Frame
from postmortem.parse.grammar import Sentence, grammar
from postmortem.parse.threads import PY_SPY_PROCESS, ThreadDump, Tool
from postmortem.scan.literals import Literal
from postmortem.util import limits

CUES = [Literal("Error"), Literal("Exception"), Literal("KeyboardInterrupt"), Literal("Python v3.")]

_SURE_KIND = re.compile(
    r"(?!nccl)(?:[\w<>]+\.)*"  # `ncclSystemError:` is the second line of a message
    r"(?:\w*[A-Za-z](?:Error|Exception|Interrupt|ExceptionGroup)(?:\(\w+\))?|Exception(?:Group)?|SystemExit)"
)
_LIKELY_KIND = re.compile(r"(?:[\w<>]+\.)+(?:[A-Z]\w*[a-z]\w*|\w*error|timeout)|(?:[A-Z]+[a-z]+){2,}")
_MENTION = re.compile(r"(?<![\w.\"'])(?:\w+\.)*[A-Z]\w*[A-Za-z](?:Error|Exception): \S")
_SOURCE_CODE = re.compile(r"""\s*(?:raise |assert |except |#|f?["']|-*> ?\d+ |\d+  )""")
_QUOTING_KINDS = ("ExceptionGroup", "CheckpointException")
_PATIENCE = 60
"""Lines of other output after which an unfinished traceback is given up."""


def _default_group_rank(tag: dict[str, str] | None, line: Line) -> int | None:
    """Up to PyTorch 2.1 a tag names no group, and no line has a global rank: assume that there is one group."""
    if tag is None:
        return None
    group = tag.get("guid") or tag.get("number") or ("0" if line.level and not line.own_time else None)
    return int(tag["group_rank"]) % limits.RANKS if group == "0" else None


class Tracebacks:
    def __init__(self, events: list[Event]) -> None:
        self._events = events
        self._chains: dict[Writer, Chain] = {}
        self._dumps: dict[Writer, ThreadDump] = {}
        self._announced: dict[Writer, list[Fate]] = {}
        self._stray_kinds: dict[Writer, str] = {}
        """Python writes an exception's name and its message apart, so another rank's lines can come between."""
        self._caught: dict[bytes, set[tuple[str, int]]] = {}
        """The frames of the last whole traceback that was caught, by the shape of its exception's line."""

    def is_open(self, writer: Writer) -> bool:
        return writer in self._chains or writer in self._dumps

    def among_frames(self, writer: Writer) -> bool:
        return writer in self._chains and self._chains[writer].expects == "exception"

    def take_sentence(self, sentence: Sentence, line: Line, summary_rank: int | None = None) -> None:
        """Take a sentence of python.lark. `summary_rank` is that of the torchrun summary entry being read."""
        match sentence.alias:
            case "frame":
                self._take_frame(frame_of(sentence, line), line)
            case "traceback_heading":
                self._take_heading(line, "inner" in sentence.fields, summary_rank)
            case "native_error":
                self._take_native_error(sentence, line)
            case "fatal_error":
                self._open_dump(ThreadDump(line, signal=sentence.fields["reason"]))
            case "stack_heading":
                self._dump_for(line, "faulthandler").add_thread(current="current" in sentence.fields)
            case "pystack_heading":
                self._dump_for(line, "pystack").add_thread(holds_gil="Has the GIL" in sentence.fields.get("flags", ""))
            case "ray_stack_heading":
                self._open_dump(ThreadDump(line, "ray"))
            case _:
                self._take_announcement(sentence, line)

    def take_text(self, line: Line, *, cued: bool) -> bool:
        """Take any other line, and say whether it belongs to a traceback. `cued`: it holds one of CUES."""
        text = line.text.strip()
        if line.writer in self._dumps and self._continue_dump(line, text):
            return True
        if process := PY_SPY_PROCESS.match(text):
            self._open_dump(ThreadDump(line, "py-spy", pid=int(process[1])))
            return False
        chain = self._chains.get(line.writer)
        if text.startswith(": ") and (kind := self._stray_kinds.pop(line.writer, None)):
            (chain or self._open(line)).add_exception(kind, text.lstrip(": "), line)
            return True
        if _SURE_KIND.fullmatch(text):
            self._stray_kinds[line.writer] = text
        if chain and chain.expects == "exception":
            return self._continue_frames(chain, line, text)
        return self._take_outside_frames(chain, line, text, cued)

    def end_message(self, writer: Writer) -> None:
        if (chain := self._chains.get(writer)) and chain.expects == "message":
            chain.expects = "nothing"

    def close(self, writer: Writer) -> None:
        if dump := self._dumps.pop(writer, None):
            self._events += dump.events()
        if chain := self._chains.pop(writer, None):
            is_surely_one = chain.heading or writer.rank is not None
            if not chain.links and len(chain.frames) > (0 if is_surely_one else 2) and (last := chain.frames[-1].at):
                chain.add_exception("", "", last)  # cut before its last line
            if chain.links:
                self._events.append(self._raised(chain))

    def close_all(self) -> None:
        for writer in [*self._chains, *self._dumps]:
            self.close(writer)

    def _raised(self, chain: Chain) -> Raised:
        """A window of the scan can begin inside a traceback. The rest of one that was caught before is caught again."""
        last = chain.links[-1]
        shape, places = mask(last.lines[0].text), {(frame.path, frame.number) for frame in last.frames}
        raised = chain.event()
        is_repeat = shape in self._caught and places <= self._caught[shape]
        if is_repeat and not chain.heading and raised.fate == "likely_fatal":
            raised.fate = "caught"
        if chain.heading and raised.fate == "caught":
            self._caught[shape] = places
        return raised

    def _open(self, line: Line, fate: Fate | None = None) -> Chain:
        self.close(line.writer)
        chain = self._chains[line.writer] = Chain(fate=fate)
        return chain

    def _open_dump(self, dump: ThreadDump) -> None:
        self.close(dump.at.writer)
        self._dumps[dump.at.writer] = dump

    def _dump_for(self, heading: Line, tool: Tool) -> ThreadDump:
        """The dump to which a thread's heading belongs."""
        if (dump := self._dumps.get(heading.writer)) and (dump.is_whole or dump.tool != tool):
            self._events += self._dumps.pop(heading.writer).events()
        return self._dumps.setdefault(heading.writer, ThreadDump(heading, tool))

    def _continue_dump(self, line: Line, text: str) -> bool:
        dump = self._dumps[line.writer]
        belongs = dump.take_text(line, text)
        if dump.is_over:
            self.close(line.writer)
        return belongs

    def _take_announcement(self, sentence: Sentence, line: Line) -> None:
        """A line that says how to read the traceback after it."""
        chain = self._chains.get(line.writer)
        match sentence.alias:
            case "chained_cause" | "chained_context" if chain and chain.links:
                chain.expect_another(sentence.alias)
            case "spawn_heading":
                chain = chain or self._open(line)
                chain.spawned = int(sentence.fields["spawned"]) % limits.RANKS
                chain.expect_another("inner")
            case "ignored_heading":
                self._announced.setdefault(line.writer, []).append("ignored")
            case "thread_heading":
                self._announced.setdefault(line.writer, []).append("caught")

    def _take_native_error(self, sentence: Sentence, line: Line) -> None:
        chain = self._open(line, "fatal")
        chain.rank = _default_group_rank(sentence.fields.get("tag"), line)
        chain.add_exception("C++ exception", sentence.fields["message"], line)

    def _take_heading(self, line: Line, inner: bool, summary_rank: int | None) -> None:
        chain = self._chains.get(line.writer)
        announced = self._announced.get(line.writer)
        fate = announced.pop() if announced else None
        if chain and chain.links and (inner or chain.links[-1].kind.endswith(_QUOTING_KINDS)):
            chain.expect_another("inner")
        elif chain and chain.expects == "exception":
            chain.others += bool(chain.frames or (chain.heading and not chain.joined_by))
            chain.heading = chain.heading or line
            chain.fate = chain.fate or fate
        elif chain and chain.expects == "message" and chain.introduces_more:
            chain.expect_another("inner")
        else:
            chain = self._open(line, fate)
            chain.heading = line
            chain.rank = summary_rank if line.text.lstrip().startswith("traceback") else None

    def _take_frame(self, frame: Frame, line: Line) -> None:
        if (dump := self._dumps.get(line.writer)) and dump.listed:
            dump.add_frame(frame)
            return
        chain = self._chains.get(line.writer)
        if chain and chain.expects != "exception":
            if "ray::" in chain.links[chain.current].message:  # Ray quotes the task's traceback without a heading
                chain.joined_by = "inner"
            else:
                chain = self._open_sibling(chain, line)
        (chain or self._open(line)).add_frame(frame)

    def _open_sibling(self, chain: Chain, line: Line) -> Chain:
        """Go on with one of the tracebacks that were mixed into `chain`, or else with one whose start is lost."""
        sibling = self._open(line)
        if chain.others:
            sibling.others, sibling.heading, sibling.fate = chain.others - 1, chain.heading, chain.fate
            sibling.frames = list(chain.links[-1].frames)
        return sibling

    def _take_outside_frames(self, chain: Chain | None, line: Line, text: str, cued: bool) -> bool:
        """The rest of a message, an exception whose frames are lost, or a line that only mentions one."""
        exception = _exception(text, _SURE_KIND) if cued else None
        may_go_on = chain and chain.expects == "message" and (not exception or chain.introduces_more)
        if chain and may_go_on and chain.continue_message(line):
            return True
        if exception and (exception[1] or text.endswith(":") or "Interrupt" in text or (chain and chain.others)):
            (self._open_sibling(chain, line) if chain else self._open(line)).add_exception(*exception, line)
            return True
        if cued and not _SOURCE_CODE.match(text) and (mention := _mention(text)):
            self._open(line, "caught").add_exception(*mention, line)
            self.close(line.writer)
            return True
        if chain and text:
            self._count_unrelated(chain, line)
        return False

    def _count_unrelated(self, chain: Chain, line: Line) -> None:
        chain.idle += 1
        if chain.idle > _PATIENCE:
            self.close(line.writer)

    def _continue_frames(self, chain: Chain, line: Line, text: str) -> bool:
        if not text or _SOURCE_CODE.match(text):
            chain.assertion = text if text.startswith("assert ") else chain.assertion
            return True
        indented = line.text.startswith("   ")
        if exception := _exception(text, _SURE_KIND) or (not indented and _exception(text, _LIKELY_KIND)):
            chain.add_exception(*exception, line)
        elif mention := _mention(text):
            chain.add_exception(*mention, line)
        elif text.startswith(("File ", "/", "~")) and (frame := grammar("traceback_body").match(text)):
            chain.add_frame(frame_of(frame, line))
        else:
            self._count_unrelated(chain, line)
            return False
        return True


def _mention(text: str) -> tuple[str, str] | None:
    """The kind and message of an exception that stands behind other words."""
    if not (found := _MENTION.search(text)):
        return None
    kind, _, message = text[found.start() :].partition(": ")
    return kind, message


def _exception(text: str, kinds: re.Pattern[str]) -> tuple[str, str] | None:
    """The kind and message of a line that is an exception's."""
    kind, colon, message = text.partition(":")
    if not kinds.fullmatch(kind.rstrip()[:200]):
        return None
    sentence = grammar("traceback_body").match(kind + colon)  # messages may all differ, and each would be parsed
    if sentence is None or sentence.alias != "exception_line":
        return None
    return sentence.fields["kind"], message.lstrip()
