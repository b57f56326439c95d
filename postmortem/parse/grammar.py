"""Run the grammars of `grammars/` on single lines.

A grammar's `-> alias` names the event, and its rules name the event's fields, so no grammar needs code of its own.
Compiling a grammar checks those names.
"""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from lark import Lark, Token, Tree, UnexpectedInput, lexer
from lark import __version__ as lark_version

from postmortem.normalise.masks import by_shape
from postmortem.parse import aliases
from postmortem.scan.literals import Literal
from postmortem.util.cache import remembered
from postmortem.util.resources import shipped

_CUE = re.compile(r"^_(CUE|FACT)_\w+:(.*)", re.MULTILINE)
_STRING = re.compile(r'"((?:[^"\\]|\\.)*)"')
_MOST_STARTS = 8


@dataclass(frozen=True, slots=True)
class _Layout:
    """Where each field of a rule stands in a line."""

    name: str
    values: list[tuple[str, slice]]
    flags: dict[str, bool]
    """The rules without a value."""
    parts: list["_Layout"]

    def fill(self, text: str) -> dict[str, Any]:
        fields: dict[str, Any] = self.flags.copy()
        for name, place in self.values:
            fields[name] = text[place]
        for part in self.parts:
            fields[part.name] = part.fill(text)
        return fields


@dataclass(slots=True)
class Sentence:
    alias: str
    fields: dict[str, Any]


class Grammar:
    def __init__(self, name: str) -> None:
        self.name = name
        self._path = shipped("grammars") / f"{name}.lark"
        # Thousands of ranks print the same sentence with other numbers: Lark parses only the first.
        self._leftmost, self._whole = by_shape(self._lay_out_leftmost), by_shape(self._lay_out_whole)

    @cached_property
    def cues(self) -> list[Literal]:
        """The literals of the `_CUE_` and `_FACT_` terminals, one of which is in every sentence."""
        return [
            Literal(text.replace('\\"', '"'), alarm=kind == "CUE")
            for kind, definition in _CUE.findall(self._path.read_text())
            for text in _STRING.findall(definition)
        ]

    @cached_property
    def lark(self) -> Lark:
        # Never Lark's `cache=True`: it unpickles a predictably named file from the shared temporary folder.
        sources = (self._path, self._path.with_name("common.lark"), Path(__file__), *aliases.SOURCES)
        saved = remembered(self._path.name, [lark_version.encode(), *map(Path.read_bytes, sources)], self._compile)
        return Lark.load(io.BytesIO(saved))

    def _compile(self) -> bytes:
        with _without_collision_check():
            lark = Lark.open(str(self._path), parser="lalr", maybe_placeholders=False)
        aliases.check(self._path.name, lark.rules)
        saved = io.BytesIO()
        lark.save(saved)
        return saved.getvalue()

    def search(self, text: str) -> Sentence | None:
        """The leftmost sentence in a text. What stands before and after it is ignored."""
        layout = self._leftmost(text)
        return Sentence(layout.name, layout.fill(text)) if layout else None

    def match(self, text: str) -> Sentence | None:
        """The sentence that is the whole text."""
        layout = self._whole(text)
        return Sentence(layout.name, layout.fill(text)) if layout else None

    def _lay_out_whole(self, text: str) -> _Layout | None:
        try:
            tree = self.lark.parse(text)
        except UnexpectedInput:
            return None
        return _layout(tree, 0)

    def _lay_out_leftmost(self, text: str) -> _Layout | None:
        cue = min((at for cue in self.cues if (at := text.find(cue.text)) >= 0), default=0)
        starts = [opening.start() for opening in self._openings.finditer(text) if opening.start() <= cue]
        for start in dict.fromkeys([*starts[-_MOST_STARTS:], cue]):
            if tree := self._longest_sentence(text[start:]):
                return _layout(tree, start)
        return None

    @cached_property
    def _openings(self) -> re.Pattern[str]:
        """Matches in front of each token with which a sentence can open."""
        names = [name for name in self.lark.parse_interactive().choices() if name.isupper()]
        patterns = (self.lark.get_terminal(name).pattern.to_regexp() for name in names)
        return re.compile(rf"(?<!\d)(?={'|'.join(patterns)})")

    def _longest_sentence(self, text: str) -> Tree[Token] | None:
        """The longest run of tokens at the start of a text that makes a sentence: a cut line keeps what is whole."""
        tokens: list[Token] = []
        with suppress(UnexpectedInput):
            for token in self.lark.parse_interactive(text).iter_parse():
                tokens.append(token)
        for length in range(len(tokens), 0, -1):
            parser = self.lark.parse_interactive()
            with suppress(UnexpectedInput):
                for token in tokens[:length]:
                    parser.feed_token(token)
                tree: Tree[Token] = parser.feed_eof(tokens[length - 1])
                return tree
        return None


@contextmanager
def _without_collision_check() -> Iterator[None]:
    """Where interegular is installed, as beside vLLM, Lark compares all pairs of terminals. That takes minutes."""
    installed, lexer.has_interegular = lexer.has_interegular, False
    try:
        yield
    finally:
        lexer.has_interegular = installed


def _layout(tree: Tree[Token], shift: int) -> _Layout:
    """Of two rules with one name, the first counts."""
    layout = _Layout(str(tree.data), [], {}, [])
    rules = {str(child.data): child for child in reversed(tree.children) if isinstance(child, Tree)}
    for name, rule in rules.items():
        tokens = [token for token in rule.children if isinstance(token, Token)]
        if any(isinstance(child, Tree) for child in rule.children):
            layout.parts.append(_layout(rule, shift))
        elif tokens:
            layout.values.append((name, slice((tokens[0].start_pos or 0) + shift, (tokens[-1].end_pos or 0) + shift)))
        else:
            layout.flags[name] = True
    return layout


@cache
def grammar(name: str) -> Grammar:
    """The grammar `grammars/<name>.lark`. Its parser is built on first use."""
    return Grammar(name)
