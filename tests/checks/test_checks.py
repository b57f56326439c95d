"""Each check answers properly, and each probe can fire."""

import json
import os
import resource
import shutil
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from postmortem import analyze, analyze_text
from postmortem.checks.runner import Runner
from postmortem.knowledge.load import load_knowledge
from postmortem.scripts import Script, scripts
from postmortem.scripts.probes import gpu_health, installation, peer_copy
from tests.nccl_job import Job, traceback, write

torch = pytest.importorskip("torch")
RUNNER = Runner(analyze_text)
NEED_GPUS = {"peer-copy", "gpu-health", "gpu-memory", "installation", "shared-gpu", "device-assert", "out-of-memory"}
without_gpu = pytest.mark.skipif(torch.cuda.is_available(), reason="its answer is that of a machine without a GPU")


def check(name, *arguments):
    return RUNNER.run(scripts()[name], arguments)


def answer_of(function, capsys):
    with pytest.raises(SystemExit):
        function()
    return json.loads(capsys.readouterr().out.rpartition("RESULT ")[2])


def test_every_check_is_linked_and_documented():
    causes = load_knowledge().causes.values()
    page = (Path(__file__).parents[2] / "docs/checks.md").read_text()
    for script in scripts().values():
        linked = {cause.id for cause in causes if script.name in cause.checks}
        assert linked
        assert script.kind == "probe" or linked == set(script.causes)
        assert f"| `{script.name}` |" in page
        assert "import postmortem" not in script.standalone()
        assert "from postmortem" not in script.standalone()


@without_gpu
@pytest.mark.parametrize("name", sorted(NEED_GPUS))
def test_gpu_check_says_where_to_run(name):
    result = check(name)
    assert result.outcome == "not-testable"
    assert result.command.startswith("srun")


@without_gpu
@pytest.mark.parametrize("name", [s.name for s in scripts().values() if s.kind == "repro" and s.name not in NEED_GPUS])
def test_repro_runs_on_the_cpu(name):
    result = check(name)
    assert (result.outcome, result.device) == ("reproduced", "cpu"), result.detail


def test_repro_that_gives_another_cause_is_not_reproduced():
    assert RUNNER.run(scripts()["mixed-devices"], cause="gpu-out-of-memory").outcome == "not-reproduced"


@pytest.mark.parametrize(
    ("name", "healthy", "faulty"),
    [
        ("shared-memory", "--megabytes=0", "--megabytes=999999999"),
        ("disk-space", "--megabytes=0", "--megabytes=999999999"),
        ("network-interface", "--interface=lo", "--interface=absent0"),
    ],
)
def test_probe_tells_healthy_from_faulty(name, healthy, faulty):
    assert (check(name, healthy).outcome, check(name, faulty).outcome) == ("not-reproduced", "confirmed")


@pytest.mark.parametrize(("name", "option"), [("shared-memory", "--folder"), ("disk-space", "--path")])
def test_tiny_file_system(name, option, tmp_path):
    mounted = ["unshare", "--mount", "sh", "-c", f'mount -t tmpfs -o size=64k tmpfs {tmp_path} && exec "$@"', "sh"]
    if not shutil.which("unshare") or subprocess.run([*mounted, "true"], capture_output=True, check=False).returncode:
        pytest.skip("mounting a file system needs root")
    output = subprocess.check_output(
        [*mounted, sys.executable, "-m", "postmortem", "check", name, option, tmp_path], text=True
    )
    assert output.startswith(f"{name}: confirmed")


@pytest.mark.parametrize(
    ("name", "limit"), [("open-files", resource.RLIMIT_NOFILE), ("locked-memory", resource.RLIMIT_MEMLOCK)]
)
def test_low_limit(name, limit, tmp_path, run):
    (tmp_path / "mlx5_0").touch()
    options = ["--adapters", tmp_path] if name == "locked-memory" else ["--files", 300]
    result = run("check", name, "--format", "json", *options, preexec_fn=lambda: resource.setrlimit(limit, (256, 256)))
    assert json.loads(result.stdout)["outcome"] == "confirmed"


def test_confirm_finds_the_port_really_taken(run):
    def confirm():
        log = traceback(f"RuntimeError: The server socket has failed to listen. port: {port}, name: EADDRINUSE")
        return json.loads(run("analyze", "-", "--confirm", "--format", "json", input=log).stdout)["verdict"]["checks"][
            0
        ]

    with socket.create_server(("127.0.0.1", 0)) as server:
        port = server.getsockname()[1]
        taken = confirm()
    assert (taken["outcome"], confirm()["outcome"]) == ("confirmed", "not-reproduced")
    assert f"pid {os.getpid()}" in taken["detail"]
    assert taken["command"] == f"postmortem check master-port --port={port}"


def test_probe_is_not_run_on_a_host_other_than_the_suspect(tmp_path, run):
    screen = run("analyze", write(tmp_path, Job("oom").by_host()), "--confirm").stdout
    assert "gpu-memory: not-testable: it must run on gpu02" in screen
    assert "srun --nodelist=gpu02 " in screen


def test_replay_gets_the_logs_own_values(tmp_path):
    (planned,) = analyze(write(tmp_path, Job("hang").by_host())).verdict.checks
    assert planned.arguments == ["--collective=ALLREDUCE", "--numel=4096", "--group-size=8"]


def test_only_plain_names_reach_a_script():
    planned = analyze_text(traceback("OSError: [Errno 28] No space left on device: '-rf'")).verdict.checks
    assert [each.arguments for each in planned] == [[]]


def test_python_without_torch(tmp_path):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path], check=True)
    result = Runner(analyze_text, str(tmp_path / "bin/python")).run(scripts()["straggler"])
    assert result.outcome == "not-testable"
    assert "has no torch" in result.detail


@pytest.mark.parametrize("op", ["_ALLGATHER_BASE", "ALLTOALL_BASE", "_REDUCE_SCATTER_BASE", "BROADCAST"])
def test_replay_passes(op):
    result = check("collective-replay", f"--collective={op}", "--group-size=2")
    assert result.outcome == "not-reproduced", result.detail
    assert "rank 1 of 2" in result.detail


def test_written_out_replay_runs_under_torchrun(tmp_path, run):
    (tmp_path / "replay.py").write_text(run("check", "collective-replay", "--source").stdout)
    command = [
        sys.executable,
        "-m",
        "torch.distributed.run",
        "--standalone",
        "--nproc-per-node",
        "2",
        tmp_path / "replay.py",
    ]
    output = subprocess.check_output(command, text=True, timeout=200)
    assert output.count("not-reproduced: ALLREDUCE across the launcher's tasks passed") == 2


def processes_with(marker):
    def has_marker(process):
        try:
            return marker in (process / "environ").read_bytes()
        except OSError:
            return False

    return [int(process.name) for process in Path("/proc").glob("[0-9]*") if has_marker(process)]


def test_stalled_rank_is_the_finding_and_is_ended():
    command = [sys.executable, "-m", "postmortem", "check", "collective-replay", "--group-size=2", "--seconds=8"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ | {"STALL_TEST": "1"}) as process:
        deadline = time.monotonic() + 60
        while not (ranks := set(processes_with(b"CHECK_RANK=1 ")) & set(processes_with(b"STALL_TEST=1"))):
            assert time.monotonic() < deadline
            time.sleep(0.05)
        os.kill(ranks.pop(), signal.SIGSTOP)
        assert "collective-replay: confirmed" in process.communicate(timeout=120)[0]
    assert processes_with(b"STALL_TEST=1") == []


@pytest.mark.parametrize(("begun", "outcome"), [("BEGUN", "confirmed"), ("importing", "not-testable")])
def test_deadline_ends_a_check_with_its_children(begun, outcome, tmp_path, monkeypatch):
    monkeypatch.setenv("DEADLINE_TEST", "1")
    (tmp_path / "hang.py").write_text(
        f"import os, time\nHANG_CONFIRMS = True\nprint('{begun}')\nos.fork()\ntime.sleep(600)"
    )
    assert Runner(analyze_text, deadline=2).run(Script("hang", "probe", tmp_path / "hang.py")).outcome == outcome
    time.sleep(0.3)
    assert processes_with(b"DEADLINE_TEST=1") == []


@pytest.mark.parametrize(("bad", "outcome"), [((0, 2), "confirmed"), (None, "not-reproduced")])
def test_corrupting_copy(bad, outcome, capsys):
    def direct(tensor, source, target):
        return tensor * 0 if (source, target) == bad else tensor.clone()

    result = answer_of(lambda: peer_copy.compare_pairs(["cpu"] * 3, direct), capsys)
    assert result["outcome"] == outcome
    assert result["detail"].splitlines()[2].split() == ["0", "-", "ok", "BAD" if bad else "ok"]


def test_wrong_matmul():
    assert gpu_health.exercise({"cpu": 1 << 16}, torch.matmul) == []
    assert "matmul" in gpu_health.exercise({"cpu": 1 << 16}, lambda a, b: a @ b + 1)[0]


@pytest.mark.parametrize(
    ("cuda", "gpu", "fault"),
    [
        ("12.4", ["A40", "550.54", "8.6"], None),
        (None, ["A40", "550.54", "8.6"], "without CUDA"),
        ("12.4", ["A40", "470.82", "8.6"], "needs driver 525"),
        ("12.4", ["RTX 5090", "570.86", "12.0"], "no kernels"),
    ],
)
def test_installation(cuda, gpu, fault):
    faults = installation.misfits(cuda, ["sm_80", "sm_90a"], [gpu])
    assert [fault in each for each in faults] == [True] * bool(fault)


@pytest.mark.parametrize(("name", "found"), [("gpu-memory", "pid 4711"), ("gpu-health", "2 uncorrected ECC")])
def test_faults_that_nvidia_smi_shows(name, found, tmp_path, monkeypatch):
    stand_in = """#!/bin/sh
case "$1" in
  *memory.used*) echo "0, GPU-a, 70000, 81559";;
  *compute-apps*) echo "GPU-a, 4711, 69990, python";;
  *ecc*) echo "00000000:1A:00.0, 2";;
esac
"""
    write(tmp_path, {"nvidia-smi": stand_in}).joinpath("nvidia-smi").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    result = check(name)
    assert result.outcome == "confirmed"
    assert found in result.detail
