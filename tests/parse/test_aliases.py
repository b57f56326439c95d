"""A grammar that names something unknown fails when it is compiled."""

import pytest
from lark import Lark, lexer
from lark.exceptions import GrammarError

from postmortem.parse import aliases
from postmortem.parse.grammar import Grammar
from postmortem.util.resources import shipped

BUNDLED = sorted({path.stem for path in shipped("grammars").glob("*.lark")} - {"common"})


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Loads a grammar's text as `trial.lark`, with a cache of its own."""
    monkeypatch.setenv("POSTMORTEM_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr("postmortem.parse.grammar.shipped", lambda name: tmp_path)
    (tmp_path / "common.lark").write_text("INT: /\\d+/\n")

    def load(text):
        (tmp_path / "trial.lark").write_text(f"{text}\n%import .common (INT)\n")
        return Grammar("trial").lark

    return load


@pytest.mark.parametrize("name", BUNDLED)
def test_bundled_grammar_names_only_what_exists(name):
    aliases.check(name, Grammar(name).lark.rules)


# fmt: off
FAULTY = [
    ('start: "a" -> time_out', "-> time_out: names no event"),
    ('start: "a" -> restart\n | "b"', "an alternative of `start` has no `-> alias`"),
    ('start: "a" pdi -> worker_stopped\npdi: INT', "-> worker_stopped: rule `pdi` names no field of worker_stopped, which has forced, pid"),
    ('start: "a" pid -> worker_stopped\n | "b" pid -> restart\npid: INT', "-> restart: rule `pid` names no field"),
    ('start: "a" _more* -> restart\n_more: "," pid?\npid: INT', "-> restart: rule `pid` names no field"),
    ('start: "a" at -> restart\nat: INT', "-> restart: rule `at` names no field"),
    ('start: work -> timeout\nwork: "w" sek\nsek: INT', "-> timeout: rule `sek` names no field of timeout.work"),
    ('start: pid -> worker_stopped\npid: "p" code\ncode: INT', "-> worker_stopped: rule `code` names no field of worker_stopped.pid"),
    ('start: pid -> worker_stopped\npid: INT -> pdi', "-> worker_stopped: rule `pdi` names no field"),
    ('start: "a" line -> frame\nline: INT', "-> frame: rule `line` names no field of frame"),
]
# fmt: on


@pytest.mark.parametrize(("text", "complaint"), FAULTY)
def test_unknown_name_is_refused(load, text, complaint):
    with pytest.raises(GrammarError) as refusal:
        load(text)
    assert str(refusal.value).startswith(f"trial.lark: {complaint}")


def test_all_faults_are_listed_once(load):
    with pytest.raises(GrammarError) as refusal:
        load('start: "a" "b"? one two -> restart\none: INT\ntwo: "c"')
    assert len(str(refusal.value).splitlines()) == 2


def test_cached_grammar_is_checked_again_only_when_the_events_change(load, tmp_path, monkeypatch):
    checked = []
    events = tmp_path / "events.py"
    monkeypatch.setattr(aliases, "SOURCES", (events,))
    monkeypatch.setattr(aliases, "check", lambda name, rules: checked.append(events.read_text()))
    for version in ("old", "old", "new"):
        events.write_text(version)
        assert isinstance(load('start: "a" -> restart'), Lark)
    assert checked == ["old", "new"]


def test_terminals_are_not_compared_where_interegular_is_installed(load, monkeypatch):
    """The switch is private to Lark. If it moves, this fails, where users would only wait for minutes."""
    monkeypatch.setattr(lexer, "has_interegular", True)
    monkeypatch.setattr(lexer, "_check_regex_collisions", lambda *_: pytest.fail("the terminals were compared"))
    assert load('start: "a" -> restart').parse("a").data == "restart"
    assert lexer.has_interegular
