"""What /proc says of a process. One that has gone, or that may not be read, gives empty answers."""

import os
import platform
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from postmortem.parse.stacks import Usage

_TICKS = os.sysconf("SC_CLK_TCK")
_CALLS_ON_A_DESCRIPTOR = {
    "x86_64": {0, 1, 17, 18, 19, 20, 42, 44, 45, 46, 47, 72, 73, 74, 75},
    "aarch64": {25, 32, 63, 64, 65, 66, 67, 68, 82, 83, 203, 206, 207, 211, 212},
}.get(platform.machine(), set())
"""The system calls that read, write, lock, sync or connect."""


@dataclass(frozen=True)
class Process:
    pid: int

    def read(self, name: str) -> str:
        try:
            return Path(f"/proc/{self.pid}/{name}").read_text(errors="surrogateescape")
        except OSError:
            return ""

    def link(self, name: str) -> str:
        try:
            return os.readlink(f"/proc/{self.pid}/{name}")  # noqa: PTH115 (the target need be no path)
        except OSError:
            return ""

    def listing(self, name: str) -> list[str]:
        with suppress(OSError):
            return [entry.name for entry in Path(f"/proc/{self.pid}/{name}").iterdir()]
        return []

    def stat(self, name: str = "stat") -> list[str]:
        """The fields after the command's name, of which the first is the state."""
        return self.read(name).rpartition(") ")[2].split() or ["X", *["0"] * 20]

    def fields(self, name: str) -> dict[str, str]:
        pairs = (line.partition(":") for line in self.read(name).splitlines())
        return {key: value.strip() for key, _, value in pairs}

    @property
    def is_alive(self) -> bool:
        return self.stat()[0] not in "XZ"

    @cached_property
    def name(self) -> str:
        return self.read("comm").strip()

    @cached_property
    def owner(self) -> int | None:
        users = self.fields("status").get("Uid")
        return int(users.split()[0]) if users else None

    @property
    def pids(self) -> set[int]:
        """Its pid in each namespace. Inside a container it has another one."""
        return {self.pid, *map(int, self.fields("status").get("NSpid", "").split())}

    @cached_property
    def started(self) -> float:
        """When it started, in seconds since the epoch."""
        return time.time() - time.clock_gettime(time.CLOCK_BOOTTIME) + int(self.stat()[19]) / _TICKS

    @cached_property
    def environment(self) -> dict[str, str]:
        """Its environment variables at its start. They may hold secrets, so they are never saved."""
        return dict(entry.partition("=")[::2] for entry in self.read("environ").split("\0") if entry)

    @cached_property
    def is_python(self) -> bool:
        return "python" in self.link("exe").rpartition("/")[2]

    @cached_property
    def threads(self) -> dict[int, str]:
        """The names of its threads, by id."""
        return {int(tid): self.read(f"task/{tid}/comm").strip() for tid in self.listing("task")}

    def sockets(self) -> set[str]:
        """The inodes of its sockets."""
        links = (self.link(f"fd/{descriptor}") for descriptor in self.listing("fd"))
        return {link[len("socket:[") : -1] for link in links if link.startswith("socket:[")}

    def output_files(self) -> list[Path]:
        """Its stdout and stderr, where they are files."""
        return [path for name in ("fd/1", "fd/2") if (path := Path(self.link(name))).is_absolute() and path.is_file()]

    def usage(self, descendants: list["Process"]) -> Usage:
        main = f"task/{self.pid}"
        stat, io, status = self.stat(f"{main}/stat"), self.fields(f"{main}/io"), self.fields(f"{main}/status")
        cpu, read, written = (int(stat[11]) + int(stat[12])) / _TICKS, int(io.get("rchar", 0)), int(io.get("wchar", 0))
        family = [self, *descendants]
        return Usage(
            time.time(),
            state=stat[0],
            wchan=self.read(f"{main}/wchan").removeprefix("0"),
            file=self._file_in_use(),
            cpu=cpu,
            read=read,
            written=written,
            wakeups=int(status.get("voluntary_ctxt_switches", 0)),
            others_cpu=round(sum(int(ticks) for each in family for ticks in each.stat()[11:15]) / _TICKS - cpu, 2),
            others_io=sum(each._bytes_moved() for each in family) - read - written,
        )

    def _bytes_moved(self) -> int:
        io = self.fields("io")
        return int(io.get("rchar", 0)) + int(io.get("wchar", 0))

    def _file_in_use(self) -> str | None:
        number, *arguments = self.read("syscall").split() or [""]
        is_on_descriptor = number.isdecimal() and int(number) in _CALLS_ON_A_DESCRIPTOR
        return (self.link(f"fd/{int(arguments[0], 16)}") or None) if is_on_descriptor else None


class Tree:
    """The processes of this moment."""

    def __init__(self) -> None:
        self.all = [Process(int(entry.name)) for entry in Path("/proc").iterdir() if entry.name.isdecimal()]
        self._children: dict[int, list[Process]] = defaultdict(list)
        for process in self.all:
            self._children[int(process.stat()[1])].append(process)

    def descendants(self, process: Process) -> list[Process]:
        found = list(self._children[process.pid])
        for child in found:
            found += self._children[child.pid]
        return found
