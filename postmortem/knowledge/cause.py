"""What a `cause.yaml` may hold. docs/adding-a-cause.md explains each field."""

import dataclasses
import re
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationInfo,
    field_validator,
    model_validator,
)

from postmortem.knowledge import circumstances
from postmortem.knowledge.fields import FINDINGS
from postmortem.knowledge.templates import placeholders
from postmortem.parse.events import EVENTS
from postmortem.rules.doubts import Confidence
from postmortem.scripts import scripts

Category = Literal[
    "straggler", "collective-mismatch", "collective-hang", "rendezvous", "network", "gpu-memory", "host-memory",
    "shared-memory", "gpu-hardware", "gpu-p2p", "cuda-kernel", "device-placement", "parallel-usage", "environment",
    "data", "numerics", "storage", "scheduler", "native-crash", "application", "undetermined", "none",
]  # fmt: skip
Action = Literal["retry", "fix", "drain", "investigate", "none"]

TESTED = "tested"
"""A validation context: the tests check the bundled causes' patterns, placeholders and samples, so a run need not."""
NAMED_PATTERNS = {
    "(?&exception-line)": r"^[\w.]*(?:Error|Exception)\b",
    "(?&after-an-exception)": r"^[\w.()]*(?:Error|Exception|Interrupt)\b",
}
"""Spelt as in PCRE. Python's `re` rejects that spelling, so a name never hides a pattern."""
ALWAYS_KNOWN = {"who"}
SOMETIMES_KNOWN = {
    "ranks",
    "hosts",
    "gpu",
    "pid",
    "site",
    "exception",
    "step",
    "checkpoint",
    "world_size",
    "nccl_reason",
    "blamed",
    "show",
    "timeout",
    "after",
}


def _spelt_out(pattern: str) -> str:
    for name, meaning in NAMED_PATTERNS.items():
        pattern = pattern.replace(name, meaning)
    return pattern


def _compiles(pattern: str, info: ValidationInfo) -> str:
    if info.context == TESTED:
        return pattern
    try:
        re.compile(pattern)
    except re.error as error:
        raise ValueError(f"not a regular expression: {error}") from error
    return pattern


def _as_list(value: object) -> object:
    return value if isinstance(value, list) else [] if value is None else [value]


Pattern = Annotated[str, AfterValidator(_spelt_out), AfterValidator(_compiles)]
Phrase = Annotated[str, Field(min_length=6)]
Scalar = str | int | bool | None


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class Traceback(_Strict):
    """A sample in short."""

    frames: Annotated[list[str], BeforeValidator(_as_list)]
    """Each is `path:function`, the outermost first."""
    raises: str
    """The exception's line."""


def _as_samples(value: object, info: ValidationInfo) -> object:
    return [] if info.context == TESTED else _as_list(value)


Samples = Annotated[list[str | Traceback], BeforeValidator(_as_samples)]


class Clause(_Strict):
    """One way in which a cause shows. All that it names must hold."""

    text: Annotated[list[Phrase], BeforeValidator(_as_list)] = []
    """A phrase in a line or an exception, in any case; or a list, of which any one suffices."""
    pattern: Pattern | None = None
    """A regular expression that the same text must contain."""
    unless: Pattern | None = None
    """A regular expression that the same text must not contain."""
    exception: Pattern | None = None
    """A regular expression on the exception's type, as printed."""
    frame: Pattern | None = None
    """A regular expression that the frames, one `path:function` a line, must contain."""
    unless_frame: Pattern | None = None
    """A regular expression that the frames must not contain."""
    event: str | None = None
    """A kind of line that the parser knows."""
    finding: str | None = None
    """What a rule concluded."""
    where: dict[str, Scalar | list[Scalar]] = {}
    """Fields of that event or finding, each with its value or a list of values."""
    samples: Samples = Field([], alias="sample", exclude=True)
    """Small logs that the clause matches."""
    vetoed: Samples = Field([], alias="not", exclude=True)
    """Small logs that it must not match."""

    @model_validator(mode="after")
    def _is_coherent(self) -> "Clause":
        on_words = bool(self.text or self.exception or self.frame)
        if on_words + bool(self.event) + bool(self.finding) != 1:
            raise ValueError("needs either text, exception or frame, or else one event or finding")
        for name, known in ((self.event, EVENTS), (self.finding, FINDINGS)):
            if name and name not in known:
                raise ValueError(f"unknown event or finding {name!r}; there are {', '.join(sorted(known))}")
        if self.where and (unknown := set(self.where) - self.fields):
            raise ValueError(f"`where` names the unknown field {min(unknown)!r}")
        return self

    @property
    def fields(self) -> set[str]:
        if self.finding:
            return set(FINDINGS[self.finding])
        kind: Any = EVENTS.get(self.event or "")
        return {field.name for field in dataclasses.fields(kind)} if kind else set()


class Conditional(_Strict):
    """All that it names must hold."""

    when: list[str] = []
    """Each is a circumstance, `not` one, or several of those joined by `or`."""
    pattern: Pattern | None = None
    """A regular expression that the error's text or frames must contain."""
    unless: Pattern | None = None
    """A regular expression that the error's text and frames must not contain."""

    @field_validator("when")
    @classmethod
    def _names_known_circumstances(cls, conditions: list[str]) -> list[str]:
        terms = {term.removeprefix("not ") for condition in conditions for term in condition.split(" or ")}
        if unknown := terms - circumstances.NAMES.keys():
            raise ValueError(f"unknown circumstance {min(unknown)!r}; there are {', '.join(circumstances.NAMES)}")
        return conditions


class Step(Conditional):
    """Something to do. A plain sentence always applies."""

    do: str
    """The sentence. It is left out if one of its `{values}` is missing."""

    @model_validator(mode="before")
    @classmethod
    def _from_sentence(cls, value: object) -> object:
        return {"do": value} if isinstance(value, str) else value


class Included(Conditional):
    """The steps that apply of a list in `causes/shared/`."""

    include: Literal["evidence", "likely", "held"]
    """The list's name."""


class Example(_Strict):
    """What the folder's `fires.log` and `lookalike.log` are, and must give."""

    origin: Literal["synthetic", "captured", "stand-in"]
    """Where the two logs come from."""
    cites: str = ""
    """Text in the evidence for `fires.log`."""
    ranks: list[int] = []
    """Those that `fires.log` blames."""
    lookalike: str
    """The cause that `lookalike.log` gets instead."""


class Cause(_Strict):
    """One cause of failure: how it shows in logs, why it happens, and what to do."""

    id: Annotated[str, Field(pattern=r"^[a-z0-9]+(-[a-z0-9]+)*$")]
    """By default, the folder's name."""
    title: str
    """What went wrong, in one line."""
    category: Category
    """That of the first cause, and not of the loudest symptom."""
    role: Literal["root", "consequence", "contributing", "noise"] = "root"
    """A consequence never wins while a root stands. A contributing fault is only mentioned. Noise is harmless."""
    precision: Literal["exact", "general", "vague", "last-resort"] = "exact"
    """How much the match tells. The less exact cause yields to the more exact."""
    scope: Literal["rank", "job", "outside"] = "rank"
    """Whom it blames: the ranks that show it; those only if the others are their victims; or no rank."""
    confidence: Confidence = "high"
    """The most that the verdict may claim."""
    action: Action
    """What a script should do. `drain` needs evidence against a machine."""
    match: list[Clause]
    """Any one clause suffices."""
    values: list[Pattern] = []
    """Regular expressions whose named groups, found in the matched text, fill the sentences."""
    explains: list[str] = []
    """The ids of causes whose place this one takes, when both are seen."""
    summary: str
    """The verdict's line, with `{values}` and `[[optional parts]]`, and without a full stop."""
    why: str
    """Why it happens."""
    steps: list[Step | Included] = []
    """What to do, in the order worth trying."""
    checks: list[str] = []
    """The names of those that test it."""
    references: list[str] = []
    """Addresses at which to read on."""
    example: Example | None = None

    @property
    def is_outside_stop(self) -> bool:
        return self.scope == "outside" and self.category == "scheduler" and self.role == "root"

    @property
    def is_about_waiting(self) -> bool:
        return any(isinstance(step, Included) and not step.pattern for step in self.steps)

    @property
    def phrases(self) -> list[str]:
        return list(dict.fromkeys(phrase for clause in self.match for phrase in clause.text))

    @property
    def own_steps(self) -> list[str]:
        return [step.do for step in self.steps if isinstance(step, Step)]

    @field_validator("checks")
    @classmethod
    def _names_known_checks(cls, names: list[str]) -> list[str]:
        if unknown := set(names) - scripts().keys():
            raise ValueError(f"there is no check {min(unknown)!r}")
        return names

    @model_validator(mode="after")
    def _knows_its_values(self, info: ValidationInfo) -> "Cause":
        if info.context == TESTED:
            return self
        patterns = [*self.values, *(clause.pattern for clause in self.match if clause.pattern)]
        fields = {name for clause in self.match for name in clause.fields}
        known = ALWAYS_KNOWN | SOMETIMES_KNOWN | fields | {n for p in patterns for n in re.findall(r"\?P<(\w+)>", p)}
        for field, templates in (("summary", [self.summary]), ("steps", self.own_steps)):
            if unknown := {name for template in templates for name in placeholders(template)} - known:
                raise ValueError(f"{field}: nothing gives {{{min(unknown)}}} a value")
        return self
