"""Redacting any of the project's logs leaves its diagnosis as it was, and none of the names that were planted in it."""

import random
import re
from pathlib import Path

import pytest

from postmortem import analyze
from postmortem.knowledge.load import BUNDLED
from postmortem.pipeline import Options, analyze_for_page
from tests.report.names import HOST, SHOW_A_HOST, SHOW_A_USER, USER

LOGS = sorted([*BUNDLED.glob("*/*/fires.log"), *Path(__file__).parent.parent.glob("*/*/logs")])
FAMILY = "steropes"
AWKWARD = ["max", "rank", "step", "timeout", "nccl", "memory", "7", "li"]
"""What a user or a host may also be called."""
NUMBER = re.compile(r"(?<![^\s(\[=])-?\d+(?:\.\d+)?(?=[.,;:)\]]*(?:\s|$))")


def plant(logs, folder, draw):
    """Its hosts get new names, its code a home, and its tracebacks and its folder a user's and a host's name."""
    hosts = [host.name for host in analyze(logs).hosts if re.fullmatch(r"[a-z][\w-]*\d", host.name)]
    home = draw.choice([f"/home/{USER}", f"/scratch/{USER}/astro", f"/mnt/tank/{USER}", f"/work/astro/{USER}"])
    changes = {rf"\b{re.escape(host)}\b": f"{FAMILY}{n:02}" for n, host in enumerate(hosts)}
    changes |= {r'File "/?(?!<)': f'File "{home}/', r"\btrain\.py\b": f"train_{USER}_on_{HOST}.py"}

    def renamed(text):
        for old, new in changes.items():
            text = re.sub(old, new, text)
        return text

    files = [logs] if logs.is_file() else [path for path in logs.rglob("*") if path.is_file()]
    for file in files:
        copy = folder / f"{USER}-{HOST}" / renamed(str(file.relative_to(logs.parent)))
        copy.parent.mkdir(parents=True, exist_ok=True)
        data = file.read_bytes()
        copy.write_bytes(
            data if data.startswith((b"\x80", b"\x1f")) else renamed(data.decode("latin-1")).encode("latin-1")
        )
    awkward = draw.choice(AWKWARD)
    lines = draw.choice(SHOW_A_USER), draw.choice(SHOW_A_HOST), f"/home/{awkward}/a MASTER_ADDR={awkward}"
    (folder / "notes.txt").write_text("\n".join(lines))


def diagnosis(value):
    """Its ranks, counts and times, and the numbers that stand as words in its texts."""
    if isinstance(value, dict):
        return {key: diagnosis(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(diagnosis, value))
    return NUMBER.findall(value) if isinstance(value, str) else value


def plain_words(verdict):
    """Those that are parts of no name, path or address."""
    sentences = " ".join([verdict.summary, *verdict.reasoning, *verdict.steps])
    return [word for word in sentences.split() if re.fullmatch(r"[A-Za-z]+[.,;:]?", word)]


@pytest.mark.parametrize("logs", LOGS, ids=lambda logs: logs.parent.name)
def test_redaction_takes_the_names_and_nothing_else(logs, tmp_path, monkeypatch):
    plant(logs, tmp_path, random.Random(logs.parent.name))
    monkeypatch.chdir(tmp_path)
    plain, redacted = analyze_for_page(["."], Options(why=True))

    assert USER in plain.model_dump_json()
    assert re.findall(rf".{{0,30}}(?:{USER}|{HOST[:-2]}|{FAMILY}).{{0,30}}", redacted.model_dump_json()) == []
    assert (redacted.verdict.cause, redacted.verdict.signature) == (plain.verdict.cause, plain.verdict.signature)
    assert diagnosis(redacted.model_dump()) == diagnosis(plain.model_dump()) | {"redacted": True}
    assert plain_words(redacted.verdict) == plain_words(plain.verdict)
