"""Names of hosts, and SLURM's compact lists of them."""

import re
from itertools import islice, product

_MOST_HOSTS = 100_000


def expand(hostlist: str) -> list[str]:
    """
    >>> expand("gpu[08-10,12],login1")
    ['gpu08', 'gpu09', 'gpu10', 'gpu12', 'login1']
    """
    hosts: list[str] = []
    for name in re.findall(r"(?:[\w.-]|\[[\d,-]+\])+", hostlist):
        parts = re.split(r"\[(.*?)\]", name)
        choices = [_numbers(part) if n % 2 else [part] for n, part in enumerate(parts)]
        hosts += map("".join, islice(product(*choices), _MOST_HOSTS))
    return hosts


def _numbers(ranges: str) -> list[str]:
    spans = re.findall(r"(\d{1,9})(?:-(\d{1,9}))?", ranges)
    return [str(n).zfill(len(low)) for low, high in spans for n in range(int(low), int(high or low) + 1)[:_MOST_HOSTS]]


def short_host(host: str) -> str:
    """NCCL cuts a host's name at its first dot, and torchrun does not."""
    return host if host[:1].isdigit() and host.count(".") == 3 else host.partition(".")[0]
