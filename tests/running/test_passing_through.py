"""A command under `watch` gets and gives what it would without."""

import ast
import json
import os
import pty
import random
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from postmortem.live.hook import sitecustomize
from postmortem.live.proc import Process, Tree
from postmortem.live.relay import Ring
from tests.cluster import wait_for
from tests.running.jobs import watched

COUNTS_SIGNALS = """
import signal, sys, time
got = []
signal.signal(int(sys.argv[1]), lambda *_: got.append(1))
print("ready", flush=True)
while not got:
    time.sleep(0.01)
time.sleep(1)
print(len(got))
"""


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def watch(*command, **options):
    return subprocess.run(watched(command), capture_output=True, timeout=60, **options)


def test_bytes_pass_unchanged_and_a_healthy_command_leaves_nothing(tmp_path):
    data = random.Random(0).randbytes(3_000_000)
    done = watch("sh", "-c", "cat; printf 'a\\rb' >&2", input=data)
    assert (done.returncode, done.stdout == data, done.stderr) == (0, True, b"a\rb")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("script", "code", "cause"), [("exit 3", 3, "exited-without-error"), ("kill -KILL $$", -9, "killed-by-sigkill")]
)
def test_it_ends_as_its_command_does_and_says_why(script, code, cause, tmp_path):
    done = watch("sh", "-c", script)
    assert (done.returncode, done.stdout) == (code, b"")
    assert json.loads((tmp_path / "out/report.json").read_text())["verdict"]["cause"] == cause


def test_missing_command_exits_as_in_a_shell():
    done = watch("no-such-command")
    assert (done.returncode, done.stderr.strip()) == (
        127,
        b"[postmortem] Cannot run no-such-command: No such file or directory.",
    )


@pytest.mark.parametrize("send", [os.kill, os.killpg], ids=["to-watch", "to-the-group"])
@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGUSR1])
def test_signal_arrives_once(send, number):
    command = watched([sys.executable, "-c", COUNTS_SIGNALS, str(int(number))])
    with subprocess.Popen(command, stdout=subprocess.PIPE, start_new_session=True) as process:
        assert process.stdout.readline() == b"ready\n"
        send(process.pid, number)
        assert (process.stdout.read(), process.wait()) == (b"1\n", 0)


def test_environment_and_signals_are_the_callers_but_for_two_variables():
    script, environment = "env | sort; grep -E '^Sig(Blk|Ign)' /proc/self/status", {"PATH": os.defpath, "LANG": "C"}
    plain = subprocess.run(["sh", "-c", script], env=environment, capture_output=True, check=True).stdout.splitlines()
    lines = watch("sh", "-c", script, env=environment).stdout.splitlines()
    assert [line.partition(b"=")[0] for line in lines[:-2] if line not in plain] == [b"POSTMORTEM_WATCH", b"PYTHONPATH"]
    assert [int(line.split()[1], 16) % (1 << 31) for line in lines[-2:]] == [
        int(line.split()[1], 16) % (1 << 31) for line in plain[-2:]
    ]


def test_jobs_own_sitecustomize_and_path_stay(tmp_path):
    (tmp_path / "sitecustomize.py").write_text("mark = 'own'")
    command = [sys.executable, "-c", "import sitecustomize, sys; print(sitecustomize.mark, sys.path)"]
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    assert watch(*command, env=environment).stdout == subprocess.check_output(command, env=environment)


def test_dump_imports_nothing_into_the_job():
    script = """
import os, sys, torch, torch.distributed as dist
from postmortem.live.armed import armed_beside, ask
from postmortem.live.proc import Process
dist.init_process_group("gloo", store=dist.HashStore(), rank=0, world_size=1)
dist.all_reduce(torch.ones(1))
armed = next(each for each in armed_beside(Process(os.getpid())) if each.token == os.environ["POSTMORTEM_WATCH"])
print(b"<module>" in ask(armed, "dump", 60)[1], "torch._inductor" in sys.modules, torch._inductor.__name__)
"""
    assert watch(sys.executable, "-c", script).stdout == b"True False torch._inductor\n"


def test_hook_is_written_for_python_3_8():
    assert ast.parse(Path(sitecustomize.__file__).read_text(), feature_version=(3, 8)).body


def test_broken_installation_costs_only_the_watching(tmp_path):
    (tmp_path / "hyperscan.py").write_text("raise ImportError('no such symbol')")
    done = watch("sh", "-c", "echo ran; exit 4", env=os.environ | {"PYTHONPATH": str(tmp_path)})
    assert (done.returncode, done.stdout) == (4, b"ran\n")
    assert b"no longer watched" in done.stderr


def test_closed_input_stays_closed():
    command = ["sh", "-c", 'exec "$@" <&-', "sh", *watched(["sh", "-c", "test -e /proc/$$/fd/0 || echo closed"])]
    assert subprocess.check_output(command) == b"closed\n"


def test_terminal_stays_a_terminal():
    screen, terminal = pty.openpty()
    subprocess.run(
        watched(["sh", "-c", "test -t 0 -a -t 1 -a -t 2 && echo yes"]),
        stdin=terminal,
        stdout=terminal,
        stderr=terminal,
        check=True,
    )
    assert os.read(screen, 100) == b"yes\r\n"


def test_closed_reader_ends_the_writer():
    with subprocess.Popen(watched(["yes"]), stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        process.stdout.close()
        assert process.wait(60) == -signal.SIGPIPE


@pytest.mark.parametrize("victim", ["watch", "monitor"])
def test_job_outlives_a_part_of_watch_that_is_killed(victim):
    command = watched(["sh", "-c", "echo ready; read line; echo $line"])
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
        assert process.stdout.readline() == b"ready\n"
        forks = wait_for(lambda: [each for each in Tree().descendants(Process(process.pid)) if each.is_python][1:])
        os.kill(process.pid if victim == "watch" else forks[-1].pid, signal.SIGKILL)
        assert process.communicate(b"went on\n")[0] == b"went on\n"
        assert process.returncode == (0 if victim == "monitor" else -signal.SIGKILL)


@given(st.lists(st.integers(0, 30), max_size=30))
def test_ring_keeps_whole_lines_from_both_ends(lengths):
    lines = [b"%d%s\n" % (number, b"x" * length) for number, length in enumerate([0, *lengths])]
    ring = Ring(head=50, tail=100)
    for line in lines:
        ring.add(line)
    kept = ring.contents().splitlines(keepends=True)
    assert (kept[0], kept[-1]) == (lines[0], lines[-1])
    assert kept == [line for line in lines if line in kept]
    assert sum(map(len, kept)) >= min(ring.size, 150 - 2 * 34)
