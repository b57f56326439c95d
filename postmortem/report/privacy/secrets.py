"""Mask keys, tokens and passwords. A secret is known by its own form, or by the name that it is given."""

import re
from collections.abc import Iterator

from postmortem.report.privacy.assignments import assigned_secrets, looks_random
from postmortem.report.privacy.spans import replaced
from postmortem.report.privacy.texts import rewritten, texts_of
from postmortem.report.schema import Report
from postmortem.scan.spans import Span

MASK = "[masked]"
_SHORTEST_TO_FOLLOW = 8
"""A shorter secret could be any word or number, so it is masked only where it is seen to be one."""

_ISSUED = [
    r"(?:hf|api_org|gsk|npm|r8|KGAT)_[A-Za-z0-9]{20,}",  # Hugging Face, Groq, npm, Replicate, Kaggle
    r"(?:gh[pousr]|github_pat|wandb_v1|dckr_pat|lsv2_[a-z]{2}|[rs]k_live)_[\w-]{20,}",
    r"(?:sk|nvapi|xai|pplx|pypi|sq0csp|gl(?:pat|dt|ft|soat|rt|cbt|imt|ptt|agent|oas))-[\w-]{20,}",
    r"(?:AIza|GR1348941|ya29\.|hvs\.|GOCSPX-)[\w-]{20,}",  # Google, GitLab's runners, Vault
    r"(?:AKIA|ASIA|ABIA|ACCA|A3T[A-Z0-9])[A-Z0-9]{16}",  # AWS
    r"(?:AKC|LTAI|AKID)[A-Za-z0-9]{10,}",  # Artifactory, Alibaba, Tencent
    r"(?:dapi|AC|SK)[a-z0-9]{32}|[a-z0-9]{32}-us\d\d?",  # Databricks, Twilio, Mailchimp
    r"local-[0-9a-f]{40}",  # a wandb server of one's own
    r"xox[a-z]-[\w-]{10,}",  # Slack
    r"SG\.[\w-]{22}\.[\w-]{43}",  # SendGrid
    r"[MNO][\w-]{23,25}\.[\w-]{6}\.[\w-]{27,}",  # Discord
    r"\d{8,10}:[\w-]{35}",  # Telegram
    r"eyJ[\w=-]{8,}(?:\.[\w=+/-]+){0,2}",  # JSON Web Tokens, and Neptune's
]
_PLACED = [
    r"://[^\s/:@]*:([^\s/]+)@",
    r"://(\w{20,})@",
    r"(?:hooks\.slack\.com/\w+|discord(?:app)?\.com/api/webhooks|webhook\.office\.com|/bot/v2/hook)/([\w@/-]{12,})",
    r"(?:/bot(?=\d{8})|hc-ping\.com/|anaconda\.org/t/)([\w:-]{20,})",
    r"\b(?:Bearer|Basic) +(?![a-z_.-]+\b[^=]|[a-z]+$)([\w.~+/-]{8,}=*)",
    r"(?:wandb login(?: +--[\w=:/.-]+)*|sshpass -p|docker login [^\n]{0,80}? -p) +"
    r"['\"]?(?![-$<\[]|[a-z]{1,9}(?![\w-]))([^\s'\"`]{6,})",
    r"\bmysql [^\n]{0,80}? -p(\S{6,})",
    r"echo ['\"]?(?!\$)([^\s'\"]+)['\"]? \| [^\n]{0,100}--password-stdin",
    r"(?:密码|密钥) ?[:\uff1a=] ?([!-~]{6,})",
    r"[Aa]uth(?:=\(|\()['\"][^'\"]*['\"], ?['\"]([^'\"]+)",
    r"curl [^\n]{0,200}?(?:-u|--user) ['\"]?[^\s:]+:([^\s'\"]+)",
    # A key in PEM, on one line. The lines of any other are told by their length, or by the line below them.
    r"BEGIN [A-Z0-9 ]*PRIVATE KEY(?: BLOCK)?-----(?:\s|\\+[nr])*"
    r"((?:[A-Za-z0-9+/=]{16,}(?: |\\+[nr])*)+[A-Za-z0-9+/=]*)",
    r"(?<![\w+/])([A-Za-z0-9+/]{2,76}={0,2}) *\n[^\n]{0,100}-----END [A-Z0-9 ]*PRIVATE KEY",
]
_BY_FORM = re.compile(rf"(?:(?<![A-Za-z0-9_])|(?<=\\n)|(?<=%3D))({'|'.join(_ISSUED)})|{'|'.join(_PLACED)}")
_MAYBE_RANDOM = re.compile(
    r"(?<![\w+/.-])(?!(?:N|N?St)\d+[a-z_]\w*(?:E|error|exception)\b)"  # as C++ names the type of an exception
    r"(?:[A-Za-z0-9]{24,}={0,2}|[A-Za-z0-9+/]{40,}={0,2}|[A-Za-z0-9+/]{18,}={1,2})(?![\w=+/-]|\.\w)"
)


def without_secrets(text: str) -> str:
    """
    >>> without_secrets("['train.py', '--wandb_key', '5f0c9e1d7a', '--max_tokens', '4096']")
    "['train.py', '--wandb_key', '[masked]', '--max_tokens', '4096']"
    """
    return replaced(text, ((span, MASK) for span in _secrets_in(text)), str)


def mask_secrets(report: Report) -> Report:
    """What one line shows to be a secret is masked in all others too: a summary may quote the value alone."""
    passages = ["\n".join(line.text for line in citation.context) for citation in report.verdict.evidence]
    secrets = {text[start:end] for text in {*passages, *texts_of(report)} for start, end in _secrets_in(text)}
    if not secrets:
        return report
    followed = sorted(filter(_can_be_followed, secrets), key=len, reverse=True)
    known = re.compile("|".join(map(re.escape, followed)) or "(?!)")
    return rewritten(report, lambda text: known.sub(MASK, without_secrets(text)))


def _can_be_followed(secret: str) -> bool:
    return len(secret) >= _SHORTEST_TO_FOLLOW and not re.fullmatch(r"[A-Z]?[a-z_]+|\d+", secret)


def _secrets_in(text: str) -> Iterator[Span]:
    yield from (found.span(found.lastindex or 0) for found in _BY_FORM.finditer(text) if not _is_a_name(found[1]))
    yield from (found.span() for found in _MAYBE_RANDOM.finditer(text) if _is_base64(found[0]))
    yield from assigned_secrets(text)


def _is_a_name(token: str | None) -> bool:
    """Such as `sk-learn-baseline-on-all-folds`: it only starts as an issued token does."""
    return token is not None and re.fullmatch(r"(?:[a-z]{1,14}[_-]){3,}[a-z]{1,14}", token) is not None


def _is_base64(word: str) -> bool:
    """Two in five of its signs are capitals, and as many small. Not so in a path, a hash or a long name."""
    return min(sum(map(str.isupper, word)), sum(map(str.islower, word))) > len(word) / 5 and looks_random(word)
