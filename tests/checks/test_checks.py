"""Each check answers properly, and each probe can fire."""

import json
import os
import resource
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from postmortem import analyze_text
from postmortem.checks.runner import Runner
from postmortem.knowledge.load import load_knowledge
from postmortem.scripts import Script, scripts
from tests.nccl_job import traceback

torch = pytest.importorskip("torch")
RUNNER = Runner(analyze_text)
NEED_GPUS = {"peer-copy", "gpu-health", "gpu-memory", "installation", "shared-gpu", "device-assert", "out-of-memory"}
without_gpu = pytest.mark.skipif(torch.cuda.is_available(), reason="its answer is that of a machine without a GPU")


def check(name, *arguments):
    return RUNNER.run(scripts()[name], arguments)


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
    assert result.command.startswith("sbatch")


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


def test_only_plain_names_reach_a_script():
    planned = analyze_text(traceback("OSError: [Errno 28] No space left on device: '-rf'")).verdict.checks
    assert [each.arguments for each in planned] == [[]]


def test_python_without_torch(tmp_path):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path], check=True)
    result = Runner(analyze_text, str(tmp_path / "bin/python")).run(scripts()["straggler"])
    assert result.outcome == "not-testable"
    assert "has no torch" in result.detail


def processes_with(marker):
    def has_marker(process):
        try:
            return marker in (process / "environ").read_bytes()
        except OSError:
            return False

    return [int(process.name) for process in Path("/proc").glob("[0-9]*") if has_marker(process)]


def test_deadline_ends_a_check_with_its_children_and_confirms_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("DEADLINE_TEST", "1")
    (tmp_path / "hang.py").write_text("import os, time\nos.fork()\ntime.sleep(600)")
    assert Runner(analyze_text, deadline=2).run(Script("hang", "probe", tmp_path / "hang.py")).outcome == "not-testable"
    time.sleep(0.3)
    assert processes_with(b"DEADLINE_TEST=1") == []


def test_python_may_be_named_by_its_environment(run):
    result = run("check", "gpu-health", "--format", "json", cwd=sys.prefix, env=os.environ | {"POSTMORTEM_PYTHON": "."})
    assert f"--python={sys.prefix}/bin/python" in json.loads(result.stdout)["command"]


@pytest.mark.parametrize(
    ("arguments", "code"),
    [("shared-memory --megabytes=0", 0), ("shared-memory --megabytes=999999999", 12), ("hosts", 13)],
)
def test_exit_code_on_request(arguments, code, run):
    assert (
        run("check", *arguments.split(), "--exit-code").returncode,
        run("check", *arguments.split()).returncode,
    ) == (code, 0)


@pytest.mark.parametrize("command", ["shared-memory --megabytes=1", "straggler --fixed"])
def test_lines_are_written_whole_so_that_tasks_do_not_mix_them(command, tmp_path):
    """torchrun runs Python unbuffered. A packet socket shows where each write ends."""
    name, option = command.split()
    (tmp_path / "check.py").write_text(scripts()[name].standalone())
    reader, writer = socket.socketpair(type=socket.SOCK_SEQPACKET)
    with reader:
        with writer:
            subprocess.run([sys.executable, "-u", tmp_path / "check.py", option], stdout=writer, check=True)
        writes = list(iter(lambda: reader.recv(1 << 16), b""))
    assert {write[-1:] for write in writes} == {b"\n"}, writes


@pytest.mark.skipif(bool(torch.version.cuda or torch.version.hip), reason="needs a build of torch for the CPU")
@without_gpu
def test_build_for_the_cpu_is_given_no_cuda_version():
    assert check("installation").detail.startswith(f"torch {torch.__version__} imports")
