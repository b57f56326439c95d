"""Find the addresses in a text: of mail, of IP, and of hosts by their full names."""

import ipaddress
import re
from collections.abc import Iterator

from postmortem.scan.spans import Span

_PUBLIC = re.compile(
    r"(?:^|\.)(?:pytorch\.org|python\.org|pypi\.org|pythonhosted\.org|kernel\.org|arxiv\.org|open-mpi\.org|anaconda\.org"
    r"|github\.com|githubusercontent\.com|stackoverflow\.com|nvidia\.com|amd\.com|intel\.com|schedmd\.com|openai\.com"
    r"|huggingface\.co|hf\.co|wandb\.ai|wandb\.me|lightning\.ai|deepspeed\.ai|vllm\.ai|tensorflow\.org|numpy\.org"
    r"|ray\.io|kubernetes\.io|k8s\.io|kubeflow\.org|readthedocs\.io|nvcr\.io|docker\.io|ghcr\.io|pypa\.io|slack\.com"
    r"|comet\.com|comet\.ml|neptune\.ai|swanlab\.cn|modelscope\.cn|hf-mirror\.com)$"
    r"|^(?:s3\.amazonaws\.com|storage\.googleapis\.com)$"
)
_LABEL = r"[A-Za-z0-9][A-Za-z0-9_-]{0,62}"
_TOP = r"(?:com|org|edu|gov|mil|(?:ac|edu|gov|co|com|org)\.[a-z]{2}|(?:ec2|compute|c\.[\w-]+)\.internal|cluster\.local)"
_ANY_TOP = r"(?:net|local|internal|lan|cluster|cloud|dev|io|ai|at|ca|ch|cn|de|dk|es|eu|fi|fr|in|it|jp|kr|nl|no|se|uk)"
_END = r"(?![\w(-]|\.\w)"
_FULL_NAME = re.compile(
    rf"(?<=://)(?:[^\s/@]*@)?({_LABEL}(?:\.{_LABEL})*)"
    rf"|(?<![\w.-])((?:{_LABEL}\.){{1,8}}{_TOP}|(?=[a-z-]+\d)(?:{_LABEL}\.){{2,8}}{_ANY_TOP}){_END}"
)
_LOGIN = re.compile(r"://([\w.%-]+)(?::[^\s/]*)?@")
_MAIL = re.compile(
    rf"(?<![\w.+/-])(?!git@)[\w.+-]{{2,64}}@(?!self\.)(?:{_LABEL}\.){{1,8}}(?:{_TOP}|{_ANY_TOP}|[a-z]{{2}}){_END}"
)

_IPV4 = re.compile(r"(?<![A-Za-z0-9])(?<!\d\.)\d{1,3}(?:\.\d{1,3}){3}(?!\.?\d)")
_IPV6 = re.compile(r"(?<!\w)(?<!::)[23f][0-9a-f]{3}(?::[0-9a-f]{0,4}){2,7}(?![\w:])", re.IGNORECASE)
_MAC = re.compile(r"(?<![\w:])[0-9a-f]{2}(?::[0-9a-f]{2}){5}(?![\w:])", re.IGNORECASE)
_VERSIONED = r"version|\bver\b|cudnn|cublas|cufft|curand|cusolver|cusparse|tensorrt|opencv|ofed|firmware|release|\.so\b"
_BEFORE_A_VERSION = re.compile(rf"(?:{_VERSIONED}|kernel|linux|cuda|cu1\d|driver|[=<>~]=)\W{{0,40}}$", re.IGNORECASE)
_OF_VERSIONS = re.compile(_VERSIONED, re.IGNORECASE)
_HIGHEST_MAJOR_VERSION = 30


def is_public(host: str) -> bool:
    """Whether it is a site that everybody's logs point to."""
    return _PUBLIC.search(host.lower()) is not None


def full_names_in(text: str) -> Iterator[Span]:
    """The hosts of URLs, buckets too, and whatever ends in a top-level domain."""
    for found in _FULL_NAME.finditer(text):
        name = found[part := found.lastindex or 0]
        if name != "localhost" and re.search("[a-z]", name) and not is_public(name):
            yield found.span(part)


def logins_in(text: str) -> Iterator[Span]:
    """The users of URLs."""
    return (found.span(1) for found in _LOGIN.finditer(text) if found[1] != "git")


def mail_addresses_in(text: str) -> Iterator[Span]:
    return (found.span() for found in _MAIL.finditer(text))


def addresses_in(text: str) -> Iterator[Span]:
    """Loopback and `0.0.0.0` are none: they are everybody's, and often the fault."""
    yield from (found.span() for found in _IPV4.finditer(text) if _is_address(found[0]) and not _is_version(found))
    yield from (found.span() for found in _IPV6.finditer(text) if _is_address(found[0]))
    yield from (found.span() for found in _MAC.finditer(text))


def _is_address(text: str) -> bool:
    try:
        address = ipaddress.ip_address(text)
    except ValueError:
        return False
    return not (address.is_loopback or text.startswith(("0.", "255.")))


def _is_version(found: re.Match[str]) -> bool:
    """cuDNN and its kin have versions of four numbers, and cuRAND's start with 10."""
    text, major = found.string, int(found[0].partition(".")[0])
    if major > _HIGHEST_MAJOR_VERSION or re.match(r"\]?[:<]\d", text[found.end() : found.end() + 3]):
        return False
    before = text[max(0, found.start() - 60) : found.start()]
    return bool(_BEFORE_A_VERSION.search(before) or (major != 10 and _OF_VERSIONS.search(text)))
