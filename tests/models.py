"""Build the model of an attempt by hand, so that a rule can be tested with no log."""

from datetime import datetime, timedelta

from postmortem.model.attempt import Attempt
from postmortem.model.calls import Calls, call_of
from postmortem.model.group import Group
from postmortem.model.known import Known
from postmortem.model.rank import Exit, Rank
from postmortem.model.wait import Wait
from postmortem.normalise.line import Line, Writer
from postmortem.parse.vocabulary import read_op

START = datetime(2026, 5, 4, 9, 12, 30)


def line(text="", *, order=0, seconds=None, file="job.log"):
    time = None if seconds is None else START + timedelta(seconds=seconds)
    return Line(file, order + 1, order, text, text, Writer(), time, time)


def wait(rank, op="ALLREDUCE", seq=8, numel=4096, **fields):
    return Wait(rank, line(f"rank {rank} in {op} #{seq}"), read_op(op), seq, numel_in=numel, **fields)


def group(name, members, waits, *, stated=True, **fields):
    """`waits` are Waits, or ranks that wait in a plain all-reduce. Unless `stated`, the members are only its shape."""
    members = tuple(members)
    waits = [wait(each) if isinstance(each, int) else each for each in waits]
    for each in waits:
        each.group, each.group_rank = name, members.index(each.rank)
    if stated:
        return Group(name, members, waits, Known(len(members)), **fields)
    shape = range(members[0], members[-1] + 1, members[1] - members[0])
    return Group(name, tuple(each.rank for each in waits), waits, shape=Known(shape, "guessed"), **fields)


def attempt(size, *groups, grace=60, ranks=(), **fields):
    """Groups come earliest first. Every rank printed and was ended `grace` seconds after the first timeout."""
    everyone = {n: Rank(n, printed=True, stopped=line("stopped"), grace=grace) for n in range(size)}
    everyone |= {rank.number: rank for rank in ranks}
    waits = [(each, owner) for owner in groups for each in owner.waits]
    for each, _ in waits:
        everyone[each.rank].waits.append(each)
    defaults = {
        "calls": Calls.of([call_of(each, owner) for each, owner in waits if not (each.is_transfer or each.late)]),
        "first_timeouts": {"job.log": waits[0][0].at} if waits else {},
        "exits": [Exit(line("aborted"), (waits[0][0].rank,), "SIGABRT")] if waits else [],
    }
    return Attempt(everyone, Known(size), list(groups), **defaults | fields)


def blame(findings):
    """The ranks and the confidence of a rule's one finding; None if it found nothing."""
    findings = list(findings)
    assert len(findings) <= 1
    return (findings[0].ranks, findings[0].confidence) if findings else None
