"""A process group: who is known to be in it, who else may be, and who waits there."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import cached_property

from postmortem.model.known import Known, fact
from postmortem.model.wait import Wait
from postmortem.parse.vocabulary import DEFAULT_GROUP


@dataclass(eq=False)
class Group:
    name: str | None
    members: tuple[int, ...]
    """The global ranks that the logs put into it. There may be more."""
    waits: list[Wait] = field(default_factory=list)
    size: Known[int] | None = None
    shape: Known[range] | None = None
    """All its members, if they are evenly spaced as in a device mesh. Without a size it may go on beyond."""
    description: str | None = None
    comparable: bool = True
    """False if its waits only look alike, and may be in different groups."""
    is_guess: bool = False
    """Whether it is only a guess that its members are of one group."""
    issued: int | None = None
    """The highest SeqNum of a collective in any member's dump."""

    @property
    def is_default(self) -> bool:
        return self.name == DEFAULT_GROUP

    @property
    def is_complete(self) -> bool:
        """Whether all its members are known."""
        return fact(self.size) == len(self.members) and not self.is_guess

    @cached_property
    def waiters(self) -> frozenset[int]:
        return frozenset(wait.rank for wait in self.waits)

    @cached_property
    def absent(self) -> frozenset[int]:
        """The known members that do not wait in it."""
        return frozenset(self.members) - self.waiters

    @cached_property
    def likely_absent(self) -> frozenset[int]:
        """Those, and the ranks that its shape suggests."""
        return self.absent | (frozenset(self.shape.value) - self.waiters if self.shape else frozenset())

    @cached_property
    def in_transfers(self) -> bool:
        return any(wait.is_transfer for wait in self.waits)

    @property
    def lacks_a_member(self) -> bool:
        """A group of one would not wait."""
        return bool(self.likely_absent) or len(self.waits) == 1

    @cached_property
    def dimension(self) -> Hashable:
        """Equal for sibling groups, such as all the tensor-parallel ones."""
        if self.is_default or not self.waits:
            return self.is_default or self.description
        local_id = next((wait.local_id for wait in self.waits if wait.local_id is not None), None)
        call = "transfers" if self.in_transfers else next(((w.op, w.size) for w in self.waits if w.op), self.name)
        return self.description or (call if local_id is None else ("id", local_id))

    def may_hold(self, rank: int) -> bool:
        """Whether a rank that does not wait in it can be a member."""
        if rank in self.likely_absent or self.is_complete or rank in self.waiters:
            return rank in self.likely_absent
        if self.shape and len(self.members) > 1:
            known = self.shape.value
            return self.size is None and rank > known[-1] and not (rank - known.start) % known.step
        return rank > self.members[0] or self.waits[0].group_rank != 0
