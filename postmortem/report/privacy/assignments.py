"""Find the values that a flag, a variable, an argument or a field calls a secret."""

import re
from collections.abc import Iterator
from itertools import pairwise

from postmortem.scan.spans import Span

_QUOTE = r"""\\*["']"""
"""JSON within JSON escapes it, once or more."""
_ASSIGNMENT = re.compile(
    rf"""
    (?P<word>key(?:[_-]?id)?|token|secret|pass(?:word|wd|phrase)?|pwd?|credentials?|auth(?:orization)?
        |cookie|session(?:_?id)?|sig(?:nature)?|login)
    (?=                                                 # the value may hold the next name
        (?:{_QUOTE})?\]?
        (?: (?P<given>\ *(?:=>|:=|=|%3D)\ *|:\ *(?:str\ =\ )?|\ \.{{3,}}\ )
          | (?P<paired>,\ {_QUOTE}value{_QUOTE}:\ )       # as Kubernetes lists variables
          | (?P<listed>,\ *|\()
          | (?:\ is|\ provided:)?\ + )
        (?:SecretStr\(|(?:bearer|basic|token)\ )?
        (?: [bufr]?(?P<quote>{_QUOTE})(?:(?:bearer|basic|token)\ )?(?P<quoted>[^\n]{{1,2000}}?)(?P=quote)
          | (?:[bur]?{_QUOTE})?(?P<bare>[^\s"'`\\,;&)\]}}”…]+) )
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_START_OF_NAME = re.compile(r"[\w.-]*$")
_SECRET_NAME = re.compile(
    r"(?:pass(?:word|wd|phrase)|[_-](?:(?<!ward_)(?<!each_)pass|pw|pwd)|secret|credentials?|authorization"
    r"|(?:api|access|secret|priv(?:ate)?|account|auth|license|encryption|app|bot|refresh|session|security|oauth|client"
    r"|wandb|hf|hub|huggingface|comet|neptune|mlflow|clearml|openai|aws|kaggle|ngc|github|gitlab|gh|slack)"
    r"[_.-]?(?:key(?:[_-]?id)?|token))$",
    re.IGNORECASE,
)
_NO_VALUE = re.compile(
    r"(?i:none|null|true|false|str|bool|required|missing|unset|x+|\*+|\.+|\d{1,4}|\d+\.\d+\w*)[.:]?"
    r"|[<{\[$%=-].*"  # a placeholder, or the next flag
    r"|(?:[~.]*/[\w.-]+){2,}/?"  # the file that holds it
)
_CODE = re.compile(r"[a-z_]+(?:\.[A-Za-z_]+)+|[\w.]+[(\[].*|[A-Za-z_]*(?i:key|token|secret|password|credentials?)")
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
_SHORTEST_RANDOM = 12


def assigned_secrets(text: str) -> Iterator[Span]:
    """Under a name such as `password`, any value. Under one such as `key` or `eos_token`, only a random one."""
    for found in _ASSIGNMENT.finditer(text):
        part = "quoted" if found["quoted"] else "bare"
        if _NO_VALUE.fullmatch(value := found[part]):
            continue
        start = _START_OF_NAME.findall(text[max(0, found.start() - 40) : found.start()])[0]
        if _is_called_a_secret(start + found["word"], found) or (" " not in value and looks_random(value)):
            yield found.span(part)


def _is_called_a_secret(name: str, found: re.Match[str]) -> bool:
    is_flag = name.startswith("--")
    is_assigned = found["given"] or found["paired"] or is_flag or (found["listed"] and name.isupper())
    if not (is_assigned and _SECRET_NAME.search(name)):
        return False
    if not (value := found["bare"]):
        return not _CODE.fullmatch(found["quoted"]) or not found["listed"]
    goes_on_in_words = re.match(r" [a-z]+\b(?![=:_])", found.string[found.end("bare") : found.end("bare") + 30])
    is_prose = "=" not in (found["given"] or "") and value.rstrip(".").isalpha() and goes_on_in_words
    is_a_variable = found["given"] == " = " and re.fullmatch(r"[a-z]+(?:_[a-z]+)+", value)
    return not (is_prose or is_a_variable or _CODE.fullmatch(value))


def looks_random(value: str) -> bool:
    """Whether it has a long stretch that keeps changing between digits, capitals and small letters.

    >>> [looks_random(value) for value in ("9f86d081884c7d65", "model.layers.31.self_attn", "Qwen2ForCausalLM")]
    [True, False, False]
    """
    stretches = re.findall(rf"[A-Za-z0-9]{{{_SHORTEST_RANDOM},}}", re.sub(r"[+/]|%2[BF]", "", value))
    return bool(_UUID.fullmatch(value)) or any(map(_keeps_changing, stretches))


def _keeps_changing(stretch: str) -> bool:
    if re.fullmatch(r"[0-9a-f]+", stretch):
        return not stretch.isdigit()
    in_words = sum(map(len, re.findall(r"[A-Z][a-z]{2,}|[a-z]{4,}", stretch)))
    kinds = [(sign.isdigit(), sign.isupper()) for sign in stretch]
    changes = sum(one != other for one, other in pairwise(kinds))
    return changes >= len(stretch) / 5 and (in_words < len(stretch) * 0.7 or len(re.findall(r"\d+", stretch)) > 1)
