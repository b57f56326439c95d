"""What keeps a verdict from being sure, and what would settle it next time."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import Literal, NamedTuple, get_args

Confidence = Literal["low", "medium", "high"]


class Reason(Enum):
    """report/build/doubts.py has a sentence for each."""

    # Of a rank's silence
    NO_LINE = auto()
    UNACCOUNTED = auto()
    ENDED_AT_ONCE = auto()
    NO_TEARDOWN = auto()
    HIDDEN = auto()
    SEVERAL_SILENT = auto()
    ONE_WAITER = auto()
    ONLY_TRANSFERS = auto()
    BAR_TAKEN_FOR_RANK_0 = auto()
    ONLY_CUT_OFF = auto()
    BY_ELIMINATION = auto()
    # Of a guess in the model
    MEMBERS_GUESSED = auto()
    RANKS_GUESSED = auto()
    GROUP_GUESSED = auto()
    ORDER_GUESSED = auto()
    # Of a comparison
    NO_SEQNUM = auto()
    NO_MAJORITY = auto()
    ONLY_SEQNUMS_DIFFER = auto()
    PEER_MAY_HAVE_SKIPPED = auto()
    ALL_ENTERED = auto()
    NOBODY_SINGLED_OUT = auto()
    # Of stacks and RAS
    MAY_YET_COME = auto()
    ONE_SAMPLE = auto()
    WITHIN_A_STEP = auto()
    MAY_NOT_HAVE_HUNG = auto()
    MAY_BE_SLOW = auto()
    STACK_UNCLEAR = auto()
    WAITERS_PRESUMED = auto()
    SEVERAL_HELD = auto()
    HAS_A_CALL_PENDING = auto()
    NO_STACK = auto()
    RANKS_BY_START = auto()
    MAY_BE_OTHER_GROUPS = auto()
    EQUAL_STACKS = auto()
    ONE_RAS_REPORT = auto()
    # Of the steps
    NEVER_FINITE = auto()
    ZERO_BEFORE = auto()
    STEPS_SKIPPED = auto()
    ONLY_IDLE = auto()
    # Of a pod's status
    POD_UNTIED = auto()
    POD_UNDATED = auto()
    MAY_BE_A_SIDECAR = auto()
    # Of an error
    ABORT_FOLLOWS_AN_ERROR = auto()
    UNDATED = auto()
    UNTIED = auto()
    MAY_BE_SURVIVED = auto()
    ONLY_CONSEQUENCES = auto()
    ONLY_A_HINT = auto()
    NO_FAULT_OF_ITS_OWN = auto()
    NAMELESS_ERROR = auto()
    RIVAL = auto()
    CAUSE_LIMIT = auto()
    # Of postmortem itself
    OWN_BUG = auto()


class Setting(Enum):
    """What a job can be told to record."""

    PYTHON_OUTPUT = auto()
    NCCL_SETUP = auto()
    CALLS = auto()
    KERNEL_STARTS = auto()


_CALLS, _SETUP, _OUTPUT = (Setting.CALLS,), (Setting.NCCL_SETUP,), (Setting.PYTHON_OUTPUT,)
_SETTINGS: dict[Reason, tuple[Setting, ...]] = {
    Reason.NO_LINE: _SETUP + _CALLS,
    Reason.UNACCOUNTED: _CALLS,
    Reason.ENDED_AT_ONCE: _CALLS,
    Reason.NO_TEARDOWN: _CALLS,
    Reason.HIDDEN: _CALLS,
    Reason.SEVERAL_SILENT: _CALLS,
    Reason.ONE_WAITER: _CALLS,
    Reason.ONLY_TRANSFERS: _CALLS,
    Reason.BAR_TAKEN_FOR_RANK_0: _CALLS,
    Reason.ONLY_CUT_OFF: _CALLS,
    Reason.BY_ELIMINATION: _OUTPUT,
    Reason.MEMBERS_GUESSED: _SETUP + _CALLS,
    Reason.RANKS_GUESSED: _SETUP,
    Reason.GROUP_GUESSED: _SETUP + _CALLS,
    Reason.ORDER_GUESSED: _CALLS,
    Reason.NO_SEQNUM: _CALLS,
    Reason.NO_MAJORITY: _CALLS,
    Reason.ONLY_SEQNUMS_DIFFER: _CALLS,
    Reason.PEER_MAY_HAVE_SKIPPED: _CALLS,
    Reason.ALL_ENTERED: (*_CALLS, Setting.KERNEL_STARTS),
    Reason.NOBODY_SINGLED_OUT: _CALLS,
    Reason.ONLY_CONSEQUENCES: _OUTPUT + _SETUP,
    Reason.ONLY_IDLE: _OUTPUT,
    Reason.ONLY_A_HINT: _OUTPUT,
    Reason.ABORT_FOLLOWS_AN_ERROR: _OUTPUT,
}


class Doubt(NamedTuple):
    reason: Reason
    ceiling: Confidence = "medium"
    ranks: frozenset[int] = frozenset()
    """The global ranks that the doubt is about."""
    rival: str | None = None
    """For `Reason.RIVAL`, the title of the other cause."""

    @property
    def settings(self) -> tuple[Setting, ...]:
        return _SETTINGS.get(self.reason, ())


def doubts_if(conditions: Mapping[Reason, object]) -> tuple[Doubt, ...]:
    """A doubt for each reason whose condition holds."""
    return tuple(Doubt(reason) for reason, holds in conditions.items() if holds)


def lowest_ceiling(doubts: tuple[Doubt, ...]) -> Confidence:
    return min((doubt.ceiling for doubt in doubts), key=get_args(Confidence).index, default="high")
