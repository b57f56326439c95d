import os
from pathlib import Path

import pytest

from postmortem.util.cache import remembered

SAMPLE = Path(__file__).parents[2] / "sample_logs/straggler"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("POSTMORTEM_CACHE", str(tmp_path / "cache"))
    assert remembered("tables", [b"source"], lambda: b"first") == b"first"
    return tmp_path / "cache"


def again(source=b"source"):
    return remembered("tables", [source], lambda: b"rebuilt")


def test_entry_is_used_until_its_source_changes(folder):
    assert (again(), again(b"edited")) == (b"first", b"rebuilt")


def test_damaged_entry_is_rebuilt(folder):
    (folder / "tables").write_bytes((folder / "tables").read_bytes()[:-1])
    assert again() == b"rebuilt"


@pytest.mark.parametrize("name", [".", "tables"])
def test_what_others_may_write_is_not_trusted(folder, name):
    (folder / name).chmod(0o777)
    assert again() == b"rebuilt"


def test_another_users_folder_is_neither_read_nor_written(folder, monkeypatch):
    before = (folder / "tables").read_bytes()
    monkeypatch.setattr(os, "geteuid", lambda: folder.stat().st_uid + 1)
    assert again() == b"rebuilt"
    assert (folder / "tables").read_bytes() == before


def test_report_is_the_same_with_a_cold_cache_a_warm_one_and_none(run, tmp_path):
    def report(**environment):
        return run("analyze", SAMPLE, "--format", "json", env=environment, cwd=tmp_path).stdout

    without = report(), report(HOME=str(tmp_path), POSTMORTEM_CACHE="")
    assert not any(tmp_path.iterdir())
    cold, warm = report(HOME=str(tmp_path)), report(HOME=str(tmp_path))
    assert {"causes", "python.lark"} <= {path.name for path in (tmp_path / ".cache/postmortem").iterdir()}
    assert '"straggler"' in cold
    assert {*without, warm} == {cold}
