"""Where logs print the name of a user or a host."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from postmortem.scan.spans import Span

Kind = Literal["user", "host", "name"]
"""A `name` is that of a user, a group or a project: the place does not tell."""

_NAME = r"\w(?:[\w.-]{0,80}\w)?"
_IS_QUOTED = r"""(?:\\*["']\]?)?(?: ?[=:] ?| +: )\\*["']|\\*["'], \\*["'](?=[\w.-]*\d)"""
_CODE = (
    r"[\w.]*[(\[]\D|[A-Za-z]*_\w*[,).]|[A-Z][a-z]+[A-Z]"
    r"|(?:self|args|cfg|config)\.|[\w.]+\.(?:owner|user|name|host|hostname|addr)\b"
)
_IS_BARE = rf"(?:=|: ?| +: | \.{{3,}} | = (?=[a-z-]+\d))(?!{_CODE})"
"""A traceback shows code, in which `user = getpass.getuser()` names nobody."""
_FIELDS = {
    "USER": rf"(?P<user>{_NAME})",
    "NAME": rf"(?P<name>{_NAME})",
    "HOSTS": r"(?P<host>(?:[\w.,-]|\[[\d,-]+\])+(?<![.,-]))",
    "HOST": r"(?P<host>[A-Za-z0-9](?:[\w.-]{0,250}[A-Za-z0-9])?)",
    "IS": rf"(?:{_IS_QUOTED}|{_IS_BARE})",
    "START": r"(?<![\w.%-])",
}


@dataclass(frozen=True)
class Place:
    cues: tuple[str, ...]
    """A line that has this place holds one of them, in any case."""
    template: str
    """A regular expression, with the `_FIELDS` in angle brackets."""
    is_sure: bool = False
    """Whether even a common word that stands here is a name."""

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        return re.compile(re.sub(r"<([A-Z]+)>", lambda field: _FIELDS[field[1]], self.template), re.MULTILINE)

    def find(self, text: str) -> Iterator[tuple[Span, Kind]]:
        kinds: tuple[Kind, ...] = ("user", "host", "name")
        for found in self._pattern.finditer(text):
            yield from ((found.span(kind), kind) for kind in kinds if found.groupdict().get(kind))


def _at(cues: str, template: str, *, sure: bool = False) -> Place:
    return Place(tuple(cues.lower().split("|")), template, sure)


_HOMES = r"(?i:homes?\d*|users|userhome|u)"
_CALLED_A_USER = r"(?i:(?<![a-z])(?:user(?:_?name|id)?|owner|logname))"
_USERS = [
    # Large sites sort their homes by a letter or a number.
    _at("home|users|/u/", rf"(?:/|%2F){_HOMES}(?:/|%2F)(?:(?:[a-z]|\d{{1,5}})/)?(?!{_HOMES}/)<USER>", sure=True),
    _at("/user/", r"<START>(?:/(?!home/)[\w.-]+){0,2}/user/<USER>/"),
    _at("/.", r"/<USER>/\.(?:bashrc|cache|conda|config|local|netrc|ssh|triton)\b"),
    _at("HOME=", r"\bHOME=(?:/[\w.-]+)*/<USER>"),
    _at("\\users\\", r"\\Users\\+(?P<user>\w[\w.-]*(?: \w+(?=\\))?)", sure=True),
    _at("torchinductor_|pytest-of-", r"(?:torchinductor_|pytest-of-)<USER>", sure=True),
    _at("~", r"(?<![\w~])~(?=[a-z])<USER>/"),
    _at("user|logname", r"\b(?:[A-Z_]*_)?(?:USER|USERNAME|LOGNAME)=['\"]?<USER>", sure=True),
    _at("user|owner|logname", rf"{_CALLED_A_USER}<IS>(?:(?=[a-z])|(?<=['\"]))<USER>(?![\w\[:]|\((?!\d)| [a-z]+ )"),
    _at("user", r"(?:--user[ =]|\bas user |\b[Uu]ser (?=[<'\"]))[<'\"]?<USER>"),
    _at("user ", r"\buser (?=[a-z]+\d)<USER>"),
    _at("arn:aws:s3", r"arn:aws:s3:::<NAME>"),
    _at("arn:aws", r"arn:aws[\w-]*:\w+:[\w-]*:(?P<name>\d{12})(?::(?:user|assumed-role/[^/]+)/<USER>)?", sure=True),
    _at("Author: ", r"Author: (?P<user>[A-Z]\w+(?: [A-Z][\w.-]+){1,3})"),
    _at(" R ", r" <USER> +R +[\d:-]+:\d\d +\d+ <HOSTS>"),  # squeue
    _at("Job_Owner", r"Job_Owner = <USER>@<HOST>"),  # PBS
    _at("uid=", r"\buid=\d+\(<USER>\)", sure=True),
    _at("logged in as", r"[Ll]ogged in as:? (?:user )?'?<USER>'?(?: \(<NAME>\))?", sure=True),
    _at("M)", r"(?:MB \||M\)) (?=[a-z])<USER>(?::\S+)?\(\d+(?=M\))"),  # gpustat
    _at("rw", r"[d-]r[w-][xs-][rwxst-]{6}[.+]? +\d+ <USER> +<NAME> "),  # ls -l
    # A shell's prompt, ssh and scp
    _at("@", r"<START>(?=[a-z_])<USER>@<HOST>(?::[~/]|:\S*[$#]|: [A-Z~/]| [\w~/.-]+ ?[\]%$])"),
    _at("ssh |scp |rsync ", r"\b(?:ssh|scp|rsync) [^\n]{0,80}?<START><USER>@<HOST>"),
]
_OWNERS = [
    _at("scratch", r"/p?scratch\d*/(?:sd/)?(?:[a-z]/)?<NAME>(?![\w.-])"),
    _at("/work|/proj|/group", r"/(?:work\d*|proj(?:ects?)?|groups?)/<NAME>/"),
    _at("/work|/proj|/group|scratch", r"/(?:work\d*|proj(?:ects?)?|groups?|scratch)/[\w.-]+/<NAME>/"),
    _at(
        "wandb.ai/|comet.|swanlab.",
        r"(?:wandb\.ai/(?:files/)?|comet\.(?:com|ml)/(?!docs)|swanlab\.cn/@)<NAME>(?![\w.-])",
    ),
    _at("entity|account", r"(?i:(?<![a-z])(?:entity|account))<IS><NAME>(?![\w(\[])"),
    _at("entity|account", r"--[\w-]*(?:entity|account) <NAME>"),
]
_CALLED_A_HOST = (
    r"(?i:(?<![a-z])(?<!is_)(?<!per_)(?:host(?:_?name)?|node[_ ]?name|node(?=\W{1,4}[\w.-]*\d)|head[_ ]?node"
    r"|computername|master(?:[_ ]?(?:addr(?:ess)?|ip|node))?|(?:local|rdzv)[_-](?:addr|endpoint)|main_process_ip))"
)
_GPUSTATS_HEADING = r"<START><HOST>  +\w{3} \w{3} [\d :]{16}  \d+\."
_HOSTS = [
    _at(" NCCL | RCCL ", r"<START><HOST>:\d+:\d+ \[-?\d+\] "),
    _at(":0] |:0:", r"\[<HOST>:\d+ *:\d+(?::\d+)?\]"),  # UCX
    _at("] ***|] [|] PMIX|] OPAL", r"(?<!\w)\[<HOST>:\d{3,}\] "),  # Open MPI
    _at("mpiexec@|proxy:", r"\[(?:mpiexec|proxy:[\d:]+)@<HOST>\]"),
    _at("pdsh@", r"pdsh@<HOST>: "),
    _at("pdsh@", r"pdsh@[\w.-]+: <HOST>: "),
    _at(": [", r"(?<![\w.:-])(?=[a-z][\w.-]*\d)(?!rank|default)<HOST>: \[(?:rank\d|20\d\d-)"),  # its prefix
    _at("WORLD INFO DICT", r"WORLD INFO DICT: \{'<HOST>'"),  # DeepSpeed
    _at("host(s) <", r"host\(s\) <(?:\d+\*)?<HOST>"),  # LSF
    _at("Successfully assigned", r"Successfully assigned \S+ to <HOST>"),  # Kubernetes
    _at("mounting ", r"mounting <HOST>:/"),
    _at("slurmstepd-", r"slurmstepd-<HOST>"),
    _at(" ON ", r"\d ON <HOST> [A-Z]"),
    _at("srun: ", r"srun: error: <HOSTS>: task"),
    _at("Linux ", r"\bLinux <HOST> \d+\.\d+\.\d+"),  # uname
    _at("  Mon |  Tue |  Wed |  Thu |  Fri |  Sat |  Sun ", _GPUSTATS_HEADING),
    _at(" kernel: ", r"<START><HOST> kernel: "),
    _at(">", r"<START><HOST><\d{2,5}>"),  # NCCL's sockets
    _at("addr=[|socket|connect", r"(?:=| to | on )\[(?![\d:])<HOST>\]:\d+"),  # c10d's
    _at("connect|address|socket|resolve", r"\('?<HOST>'?, \d{2,5}\)"),
    _at("connect", r"[Cc]onnect(?:ion|ing|ed)? (?:to|with) (?:host |server )?<HOST>(?::\d{2,5}\b| port )"),
    _at("added '", r"Permanently added '\[?<HOST>"),
    _at("resolve host", r"resolve host(?:name|:) <HOST>"),
    _at("host|node|addr|endpoint|master|main_process|computername", rf"{_CALLED_A_HOST}<IS><HOST>(?![\w(\[]|://|/\D)"),
    _at("mpirun|mpiexec", r"mpi(?:run|exec) [^\n]{0,200}?(?:-H|--?hosts?) <HOST>"),
    _at("node '", r"node '<HOST>_\d+_\d+'"),  # torchrun's rendezvous
    _at("nfs: server", r"nfs: server <HOST>"),
    _at("--master|--rdzv|--main", r"--(?:master[_-]addr|rdzv[_-]endpoint|main_process_ip)[ =]<HOST>"),
    _at(
        "nodelist|node list|node_list|nodes|hosts|--exclude",
        r"(?i:node[_ ]?list|\bnodes|\bhosts|--exclude)(?:<IS>|(?<=-nodelist) )(?=[\w.-]*[\d\[])<HOSTS>",
    ),
    _at("node|host| on |节点", r"(?i:\b(?:nodes?|host|(?:failure|running|rank \d+) on)|节点) ['<]?(?=[\w.-]*\d)<HOST>"),
    _at("node '|host <|host '", r"(?i:\b(?:node|host)) ['<]<HOST>['>]"),
    _at("pod", r"\b[Pp]ods?[ /]\"?(?=[a-z0-9.]+-)<HOST>"),
    # The names that operators give their pods, and AWS its machines
    _at("-master-|-worker-", r"<START>(?P<host>[a-z][a-z0-9-]*-(?:master|worker)-\d+)\b"),
    _at("-0-|-1-", r"<START>(?P<host>[a-z][a-z0-9-]*-\d+-[b-df-hj-np-tv-xz24-9]{5})\b"),
    _at("ip-|ec2-", r"(?<![A-Za-z0-9])(?P<host>(?:ip|ec2)(?:-\d{1,3}){4}(?:\.[a-z][\w.-]*\.(?:internal|com))?)"),
    _at("runs/", r"runs/[A-Z][a-z]{2}\d\d_\d\d-\d\d-\d\d_<HOST>"),  # TensorBoard
    _at("tfevents", r"tfevents\.\d+\.(?P<host>[\w-]+)"),
]
PLACES = [*_USERS, *_OWNERS, *_HOSTS]


def places_in(text: str) -> list[Place]:
    """Those that it may have."""
    lowered = text.lower()
    return [place for place in PLACES if any(map(lowered.__contains__, place.cues))]
