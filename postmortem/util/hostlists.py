"""Names of hosts, and SLURM's compact lists of them."""

import os
import re
import socket
from collections.abc import Iterable
from itertools import islice, product
from string import digits

from postmortem.util.ranges import fold

_MOST_HOSTS = 100_000


def expand(hostlist: str, most: int = _MOST_HOSTS) -> list[str]:
    """The hosts of a list, but of each name in it only the first `most`.

    >>> expand("gpu[08-10,12],login1")
    ['gpu08', 'gpu09', 'gpu10', 'gpu12', 'login1']
    """
    hosts: list[str] = []
    for name in re.findall(r"(?:[\w.-]|\[[\d,-]+\])+", hostlist):
        parts = re.split(r"\[(.*?)\]", name)
        choices = [_numbers(part, most) if n % 2 else [part] for n, part in enumerate(parts)]
        hosts += map("".join, islice(product(*choices), most))
    return hosts


def _numbers(ranges: str, most: int) -> list[str]:
    spans = re.findall(r"(\d{1,9})(?:-(\d{1,9}))?", ranges)
    return [str(n).zfill(len(low)) for low, high in spans for n in range(int(low), int(high or low) + 1)[:most]]


def compress(hosts: Iterable[str]) -> str:
    """
    >>> compress(["gpu08", "gpu09", "gpu10", "gpu12", "login1"])
    'gpu[08-10,12],login1'
    """
    families: dict[tuple[str, int], list[int]] = {}
    for host in hosts:
        stem = host.rstrip(digits)
        families.setdefault((stem, len(host) - len(stem)), []).append(int(host[len(stem) :] or 0))
    names = []
    for (stem, width), numbers in families.items():
        ranges = "".join(part.zfill(width) if part.isdigit() else part for part in re.split("([,-])", fold(numbers)))
        names.append(stem if not width else stem + ranges if ranges.isdigit() else f"{stem}[{ranges}]")
    return ",".join(names)


def short_host(host: str) -> str:
    """The name up to its first dot, or a whole IPv4 address. NCCL prints names like this, and torchrun does not."""
    return host if host[:1].isdigit() and host.count(".") == 3 else host.partition(".")[0]


def this_host() -> str:
    """This host's name: SLURM's name for it, if it has one."""
    return re.sub(r"[^\w.-]", "_", os.environ.get("SLURMD_NODENAME") or short_host(socket.gethostname()), flags=re.A)
