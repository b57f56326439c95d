"""The calls of a hang, from which `--format script` writes a program that hangs alike."""

from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from postmortem.decide.decision import Decision
from postmortem.model.group import Group
from postmortem.model.known import fact
from postmortem.parse.functions import Function
from postmortem.report.build.replay_cut import MOST_RANKS, choose_ranks
from postmortem.report.build.replay_waits import Explained, Meeting, Part, Waits
from postmortem.report.schema import Fault, Replay, ReplayCall, ReplayGroup, ReplayRank
from postmortem.rules.doubts import Reason
from postmortem.rules.findings import Deadlock, Divergence, Straggler

_MOST_ELEMENTS = 1 << 24
_USUAL_ELEMENTS = 1024


def replay_for(decision: Decision) -> Replay | None:
    finding = decision.candidates[0].first.finding if decision.candidates else None
    if not isinstance(finding, Straggler | Divergence | Deadlock) or not (fault := _fault(finding)):
        return None
    waits = Waits(decision.attempt, finding)
    cast = _Cast(waits, choose_ranks(waits))
    if not cast.meetings or not cast.peers_agree or (order := cast.common_order()) is None:
        return None
    return Replay(
        fault=fault,
        blamed=bool(finding.ranks),
        partial=isinstance(finding, Straggler) and set(finding.missed).isdisjoint(cast.groups),
        groups=[cast.group(group) for group in cast.groups],
        ranks=[cast.rank(number, order) for number in cast.kept],
    )


def _fault(finding: Explained) -> Fault | None:
    """None if no order of known calls explains the hang."""
    if isinstance(finding, Straggler):
        return None if finding.doing == "kernel" else Fault.LEAVES if finding.doing == "finished" else Fault.STAYS_AWAY
    if isinstance(finding, Deadlock):
        return Fault.ONE_WAY if finding.direction else Fault.OTHER_ORDER
    if any(doubt.reason is Reason.GROUP_GUESSED for doubt in finding.doubts):
        return None
    return {"op": Fault.OTHER_CALL, "size": Fault.OTHER_TENSOR, "dtype": Fault.OTHER_TENSOR}.get(finding.aspect)


class _Cast:
    """The chosen ranks, and the meetings that need more than one of them."""

    def __init__(self, waits: Waits, kept: list[int]) -> None:
        self._waits, self.kept = waits, kept
        pending = dict.fromkeys(meeting for rank in kept for meeting in waits.parts(rank))
        needed = {meeting: [rank for rank in kept if rank in waits.needed_by(meeting)] for meeting in pending}
        self.meetings = {meeting: ranks for meeting, ranks in needed.items() if len(ranks) > 1}
        used = {meeting.group for meeting in self.meetings}
        self.groups = [group for group in waits.attempt.stalled if group in used]
        self._parts = {
            rank: {meeting: part for meeting, part in waits.parts(rank).items() if meeting in self.meetings}
            for rank in kept
        }
        self._peers = [rank for rank in kept if rank not in waits.odd]
        self._usual: dict[Meeting, Part] = {}
        """What the ranks that are not odd do, by the one of which most is known."""
        parts = [pair for rank in self._peers for pair in self._parts[rank].items()]
        for meeting, part in sorted(parts, key=lambda pair: (not pair[1].numel, not pair[1].dtype)):
            self._usual.setdefault(meeting, part)
        self.peers_agree = not any(part.differs_from(self._usual[m]) for m, part in parts if not m.ends)
        self._sizes = sorted({part.numel or 0 for own in self._parts.values() for part in own.values()})

    def common_order(self) -> list[Meeting] | None:
        """One that fits all but the odd ranks. Nobody hangs if all keep to it."""
        earliest_first = sorted(self._usual, key=lambda meeting: self.groups.index(meeting.group))
        sorter: TopologicalSorter[Meeting] = TopologicalSorter(dict.fromkeys(earliest_first, ()))
        for rank in self._peers:
            logged = list(self._parts[rank])
            unlogged = [meeting for meeting in self._usual if rank in self.meetings[meeting] and meeting not in logged]
            for earlier, later in [*pairwise(logged), *((logged[0], meeting) for meeting in unlogged)]:
                sorter.add(later, earlier)
        try:
            return list(sorter.static_order())
        except CycleError:
            return None

    def rank(self, number: int, order: list[Meeting]) -> ReplayRank:
        usual = [self._call(number, each, self._usual[each]) for each in order if number in self.meetings[each]]
        if number not in self._waits.odd:
            return ReplayRank(stands_for=number, calls=usual)
        own = [self._call(number, meeting, self._own(meeting, part)) for meeting, part in self._parts[number].items()]
        return ReplayRank(stands_for=number, calls=own, fixed=usual)

    def _own(self, meeting: Meeting, part: Part) -> Part:
        """What the logs leave open must not make an odd rank differ any more than it does."""
        usual = self._usual.get(meeting, part)
        if usual.op is not part.op:
            return part
        if not part.differs_from(usual):
            return usual
        return part._replace(numel=part.numel or usual.numel, dtype=usual.dtype and (part.dtype or usual.dtype))

    def _call(self, rank: int, meeting: Meeting, part: Part) -> ReplayCall:
        op, peer, logged = part.op, None, self._parts[rank].get(meeting)
        if meeting.ends:
            sender, receiver = meeting.ends
            op, peer = (Function.SEND, receiver) if rank == sender else (Function.RECV, sender)
        elif op.has_root:
            peer = self._root(meeting, op)
        return ReplayCall(
            op=op,
            group=self.groups.index(meeting.group),
            numel=self._capped(part),
            logged_numel=part.numel,
            dtype=part.dtype,
            seq=logged and logged.seq,
            peer=None if peer is None else self.kept.index(peer),
            peer_assumed=part.peer_assumed or op.has_root,
            logged=logged is not None,
        )

    def _root(self, meeting: Meeting, op: Function) -> int:
        """No log names it. With one that does not come, no member can get through alone."""
        ranks = self.meetings[meeting]
        return min(ranks, key=lambda rank: self._waits.first(rank) == meeting and self._parts[rank][meeting].op is op)

    def _capped(self, part: Part) -> int:
        """Sizes that differ still do so when they are cut."""
        most = _MOST_ELEMENTS // MOST_RANKS if part.op.gathers else _MOST_ELEMENTS
        numel = part.numel or _USUAL_ELEMENTS
        return numel if numel <= most else most + MOST_RANKS * self._sizes.index(numel)

    def group(self, group: Group) -> ReplayGroup:
        members = [rank for rank in self.kept if group.is_default or rank in self._waits.members(group)]
        name, known = group.name or "", group.waiters | group.absent
        return ReplayGroup(
            members=[self.kept.index(rank) for rank in members],
            is_default=group.is_default,
            number=int(name) if name.isdecimal() and len(name) < 7 else None,
            size=fact(group.size),
            assumed=[self.kept.index(rank) for rank in members if rank not in known],
        )
