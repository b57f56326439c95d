"""What the GPU probes make of machines that the stand-in does not play. tests/live has the others."""

import json
import os
import subprocess
import sys

import pytest

from postmortem.scripts import gpus, scripts
from postmortem.scripts.gpus import Card, Gpu, Survey
from postmortem.scripts.probes import gpu_health, gpu_memory, installation, peer_copy

BUSES = ["0000:18:00.0", "0000:2a:00.0", "0000:3a:00.0", "0000:5d:00.0"]
GPUS = [Gpu(n, n, bus, "H100") for n, bus in enumerate(BUSES)]


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """Gives the host these GPUs, and an nvidia-smi that prints each answer for a query that has its key."""

    def machine(buses, answers, status=0):
        for bus in buses:
            (tmp_path / "driver" / bus).mkdir(parents=True)
        cases = "".join(f"*{field}*) echo '{text}';;\n" for field, text in answers.items())
        (tmp_path / "nvidia-smi").write_text(f'#!/bin/sh\ncase "$1" in\n{cases}esac\nexit {status}\n')
        (tmp_path / "nvidia-smi").chmod(0o755)

    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    monkeypatch.setattr(gpus, "DRIVER_FOLDERS", [tmp_path / "driver"])
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)
    return machine


@pytest.mark.parametrize(
    ("tested", "on_host", "sentence"),
    [
        ([0, 1, 2, 3], 4, "tested GPUs 0-3, all of this host's"),
        ([0, 1, 3], 8, "tested only GPUs 0-1, 3 of this host's 8"),
        ([2], None, "tested GPU 2; the host may have more"),
        ([], 4, "tested no GPU of this host's 4"),
    ],
)
def test_coverage(tested, on_host, sentence):
    assert Survey(GPUS, on_host, []).coverage([GPUS[n] for n in tested]) == sentence


def test_gpu_in_a_cgroup_has_its_number_on_the_host(machine, monkeypatch):
    machine(BUSES, {"pstate": "00000000:3A:00.0, 0, P0, 31, NVIDIA H100"})
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "0")
    found = gpus.place([(BUSES[2], "H100")], gpus.host_cards())
    assert found.facts(found.visible) == {
        "gpus": [{"index": 2, "bus_id": BUSES[2], "faulty": False}],
        "gpus_on_host": 4,
    }


def test_without_a_bus_id_the_environment_numbers_the_gpus(machine, monkeypatch):
    monkeypatch.setenv("ROCR_VISIBLE_DEVICES", "4,6")
    assert [gpu.index for gpu in gpus.place([(None, "MI300X")] * 2, []).visible] == [4, 6]


@pytest.mark.parametrize(
    ("message", "is_lost"),
    [
        ("GPU 0000:2A:00.0: Unknown Error", True),
        ("GPU0000:2A:00.0: Unknown Error", True),
        ("GPU1: 0000:2A:00.0: Unknown Error", True),
        ("GPU 0000:2A:00.0: GPU is lost.  Reboot the system to recover this GPU", True),
        ("GPU 0000:2A:00.0: Insufficient Permissions", False),
    ],
)
def test_lost_gpu_of_a_driver_that_lists_no_other(message, is_lost, machine):
    machine(BUSES, {"pstate": f"Unable to determine the device handle for {message}"}, status=255)
    found = gpus.place([], gpus.host_cards())
    assert (found.on_host, [text.partition(": ")[0] for text in found.unusable]) == (
        4,
        ["GPU 1 (0000:2a:00.0) is lost"] * is_lost,
    )


@pytest.mark.parametrize(
    ("field", "cell", "fault"),
    [
        ("ecc", "2", "has 2 uncorrected ECC errors"),
        ("ecc", "0", None),
        ("ecc", "[N/A]", None),
        ("pending", "Yes", "waits for a reset to remap rows"),
        ("pending", "No", None),
        ("failure", "1", "failed to remap a row"),
        ("recovery", "Reboot", "needs the recovery action Reboot"),
        ("recovery", "None", None),
    ],
)
def test_drivers_records(field, cell, fault, machine):
    machine([], {field: f"00000000:18:00.0, {cell}"})
    faults, (unread,) = gpu_health.recorded([Card(GPUS[0])])
    assert [text for _, text in faults] == [f"GPU 0 (0000:18:00.0) {fault}"] * bool(fault)
    assert unread.count(" or ") == (3 if cell == "[N/A]" else 2)


@pytest.mark.parametrize(
    ("chosen", "visible", "concerns"),
    [(None, 3, True), ("0,1", 2, False), ("2,3", 1, True), ("0", 0, True), ("GPU-a,GPU-b", 1, True), ("", 0, False)],
)
def test_whether_a_gpu_that_requires_a_reset_was_the_jobs(chosen, visible, concerns, machine, monkeypatch):
    if chosen is not None:
        monkeypatch.setenv("CUDA_VISIBLE_DEVICES", chosen)
    assert gpu_health.concerns_the_job(Card(GPUS[3], "requires a reset"), Survey(GPUS[:visible], 4, [])) is concerns


def test_memory_of_other_mig_instances_confirms_nothing(machine, monkeypatch, capsys):
    answers = {"memory.used": "00000000:18:00.0, 60000, 81559, Default", "mig": "00000000:18:00.0, Enabled"}
    machine(BUSES[:1], answers)
    monkeypatch.setattr(gpu_memory, "driver_devices", lambda: [(BUSES[0], "H100 MIG 1g.10gb")])
    monkeypatch.setattr(os, "_exit", sys.exit)
    with pytest.raises(SystemExit):
        gpu_memory.main(None)
    assert capsys.readouterr().out.startswith("not-testable: GPU 0 (0000:18:00.0) is untested: it is split by MIG")


def test_probes_own_use_of_too_many_peers_is_no_fault():
    error = "CUDA error: peer mapping resources exhausted"
    assert (peer_copy.is_refusal(error, 8), peer_copy.is_refusal(error, 10)) == (True, False)


def test_new_driver_behind_an_old_libcuda():
    assert "libcuda" in installation.old_driver("12.4", ["550.54.15"])


CPU_BUILD = "import types\n__version__ = '2.5.1+cpu'\nversion = types.SimpleNamespace(cuda=None, hip=None)"


@pytest.mark.parametrize(
    ("torch", "is_named", "outcome", "says"),
    [
        (CPU_BUILD, True, "confirmed", "a build without CUDA"),
        (CPU_BUILD, False, "not-testable", "name that with --python"),
        ("raise ImportError('undefined symbol: ncclCommRegister')", True, "confirmed", "undefined symbol"),
        ("raise ImportError('undefined symbol: ncclCommRegister')", False, "not-testable", "name that with --python"),
        ("raise ImportError('libtorch_cuda.so: failed to map segment')", True, "not-testable", "failed to map"),
    ],
)
def test_fault_of_torch_counts_only_in_the_jobs_python(torch, is_named, outcome, says, machine, tmp_path, run):
    machine([], {"pstate": "00000000:18:00.0, 0, P0, 31, NVIDIA H100"})
    (tmp_path / "torch.py").write_text(torch)
    named = ["--python", sys.executable] * is_named
    output = run("check", "installation", *named, "--format", "json", env=os.environ | {"PYTHONPATH": str(tmp_path)})
    result = json.loads(output.stdout)
    assert result["outcome"] == outcome
    assert says in result["detail"]


def test_lost_gpu_is_confirmed_without_torch(machine, tmp_path):
    machine([], {"pstate": "Unable to determine the device handle for GPU1: 0000:2A:00.0: Unknown Error"}, status=15)
    (tmp_path / "probe.py").write_text(scripts()["gpu-health"].standalone())
    output = subprocess.check_output([sys.executable, "-S", tmp_path / "probe.py"], text=True)
    assert output.startswith("confirmed: GPU 1 (0000:2a:00.0) is lost")
    assert "has no torch" in output
