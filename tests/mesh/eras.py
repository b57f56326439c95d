"""What differs between releases of PyTorch. Each stands for its neighbours too."""

from dataclasses import dataclass
from datetime import datetime, timedelta


@dataclass(frozen=True, order=True)
class Era:
    minor: int

    def __str__(self):
        return f"2.{self.minor}"

    @property
    def watchdog_poll(self):
        return 1.0 if self.minor <= 2 else 0.1

    @property
    def launcher_poll(self):
        return 5.0 if self.minor <= 3 else 0.1

    @property
    def has_dumps(self):
        """Earlier releases have them too, in formats that are not generated."""
        return self.minor >= 6

    @property
    def pauses(self):
        """Whether a timeout always signals a dump, and the process waits a minute before it aborts."""
        return self.minor >= 8

    @property
    def may_share_names(self):
        """`split_group` gives all sibling groups one name."""
        return 5 <= self.minor <= 9

    def label(self, group):
        """What the logs call a group. 2.3 prints a count of the process's own groups, which siblings share."""
        return None if self.minor <= 2 else str(group.local_id) if self.minor == 3 else group.name

    def group_tag(self, group, rank):
        inner = f"Rank {group.members.index(rank)}"
        if self.minor <= 2:
            return f"[{inner}]"
        if self.minor == 3:
            return f"[PG {group.local_id} {inner}]"
        if self.minor == 4:
            return f"[PG {group.name}{f' ({group.description})' if group.description else ''} {inner}]"
        return f"[PG ID {group.local_id} {_guid(group)} {inner}]"

    def work_tag(self, group, rank, first_group):
        """From 2.3 to 2.13 the number is fixed once in a process, by the group that logs first."""
        if self.minor >= 14:
            return f"[{_guid(group)} Rank {group.members.index(rank)}]"
        return f"[Rank {(group if self.minor <= 2 else first_group).members.index(rank)}]"

    def seq(self, call):
        """The SeqNum that is printed. Sends and receives count as collectives, then not at all, then apart."""
        if self.minor <= 3:
            return call.collectives + call.transfers
        return call.transfers if self.minor >= 6 and call.peer is not None else call.collectives


def _guid(group):
    return f"PG GUID {group.name}{f'({group.description})' if group.description else ''}"


ERAS = {str(era): era for era in map(Era, (2, 3, 4, 6, 8, 14))}


@dataclass(frozen=True)
class Clock:
    """One host's. It turns seconds since the simulation's start into each writer's stamp."""

    start: datetime
    monotonic: float
    """C++ lines take their fraction from the monotonic clock, so it wraps in the middle of a second."""

    def at(self, seconds):
        return self.start + timedelta(seconds=seconds)

    def cpp_header(self, era, seconds, rank):
        time = self.at(seconds)
        stamp = f"{time.month}{time:%d %H:%M:%S}.{int((seconds + self.monotonic) % 1 * 1e9):09}"
        return f"[rank{rank}]:[E{stamp if era.minor >= 4 else ''} ProcessGroupNCCL.cpp:632] "

    def launcher_header(self, era, seconds, level, pid):
        time = self.at(seconds)
        milliseconds = f"{time.microsecond // 1000:03}"
        if era.minor <= 2:
            return f"[{time:%F %T},{milliseconds}] torch.distributed.elastic.multiprocessing.api: [{level}] "
        writer = pid if era.minor >= 5 else 140_000_000_000_000 + 4096 * pid  # a thread's id
        return f"{level[0]}{time:%m%d %T}.{milliseconds}000 {writer} torch/distributed/elastic/multiprocessing/api.py:897] "
