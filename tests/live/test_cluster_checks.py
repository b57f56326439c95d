"""Checks on a real SLURM of six nodes, whose GPUs are the stand-in's: `check hosts`, and the lines that reports print."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from postmortem import analyze
from postmortem.report.build.commands import check_command
from postmortem.scripts import scripts
from tests.cluster import Cluster, why_not
from tests.nccl_job import Job, write

pytestmark = pytest.mark.cuda

HEALTHY_RUNS = int(os.environ.get("HEALTHY_RUNS", 4))
CASCADE = Path(__file__).parents[2] / "sample_logs/cascade"
# The job's Python. It notes which GPUs SLURM shows it, and runs the shell line that a test has set for its node.
PYTHON = """#!/bin/sh
echo "$SLURMD_NODENAME $CUDA_VISIBLE_DEVICES" >>seen
export STANDIN_GPUS=4 STANDIN_MEMORY=1024 STANDIN_DIR=$PWD
eval "$(printenv "ON_$SLURMD_NODENAME")"
exec {python} "$@"
"""
FREEZE = "(until [ $(wc -w </proc/$$/task/$$/children) -ge 4 ]; do sleep 0.2; done; kill -STOP $$) >/dev/null 2>&1 &"
"""Stops the worker once its children are this loop, its store and two ranks."""


def link(fault):
    return f"export STANDIN_BAD_LINK={fault}"


def gpu(fault):
    return f"export STANDIN_BAD_GPU={fault}"


@pytest.fixture(scope="module")
def cluster(standin_python, give_up):
    if reason := why_not():
        give_up(reason)
    root = Path(tempfile.mkdtemp(prefix="slurm-"))
    cluster = Cluster(root, nodes=6, gpus=4, paths=[standin_python.parent])
    try:
        (root / "epilog").write_text("#!/bin/sh\n")
        (root / "python").write_text(PYTHON.format(python=standin_python))
        (root / "python").chmod(0o755)
        cluster.environment["POSTMORTEM_PYTHON"] = str(root / "python")
        yield cluster
    finally:
        cluster.stop()
        shutil.rmtree(root)


@pytest.fixture
def folder(cluster, tmp_path):
    return cluster.folder(tmp_path.name)


def allocated(cluster, folder, line, nodes=4, **faults):
    """What a shell line prints in an allocation of the first nodes, with half of their GPUs."""
    settings = [f"ON_{node}={fault}" for node, fault in faults.items()]
    salloc = ["salloc", f"--nodelist={','.join(cluster.nodes[:nodes])}", "--gpus-per-node=2"]
    return cluster.run("env", *settings, *salloc, "sh", "-c", line, folder=folder)


def check_hosts(cluster, folder, nodes=4, **faults):
    line = "postmortem check hosts --megabytes=1 --seconds=10 --format=json"
    return json.loads(allocated(cluster, folder, line, nodes, **faults))


# For each case: the number of nodes, and for some of them a fault, with the state and the words that it must get.
FAULTS = {
    "corrupts": (4, {"node03": (link("net:corrupt"), "bad", "wrong values in an all-reduce")}),
    "is slow": (4, {"node04": (link("net:slow"), "slow", "its all-reduce took")}),
    "two at once": (
        4,
        {"node01": (link("net:slow"), "slow", "beside"), "node03": (link("net:corrupt"), "bad", "beside")},
    ),
    "has a slow GPU": (3, {"node02": (gpu("0:slow"), "slow", "alone, its matmul took")}),
    "has a bad GPU": (
        4,
        {
            "node01": (gpu("1:product"), "bad", "wrong values in a matmul"),
            "node04": (gpu("1:off-bus"), "bad", "is lost"),
        },
    ),
}
HANGS = [
    (4, {"node02": (link("net:hang"), "bad", "hung in the set-up")}),
    (
        5,
        {
            "node02": ("exec sleep 600", "bad", "had not started"),
            "node05": (f"{link('all:hang')}; {FREEZE}", "bad", "stopped answering"),
        },
    ),
]


def assert_names(cluster, folder, nodes, faults):
    result = check_hosts(cluster, folder, nodes, **{node: fault for node, (fault, _, _) in faults.items()})
    assert (result["outcome"], result["exclude"]) == ("confirmed", list(faults)), result["detail"]
    assert result["device"] == "cuda"
    for host in result["hosts"]:
        _, state, words = faults.get(host["name"], ("", "passed", "alone and in pairs"))
        assert (host["state"], words in host["detail"]) == (state, True), result["detail"]


@pytest.mark.parametrize("name", FAULTS)
def test_names_the_host_that(cluster, folder, name):
    assert_names(cluster, folder, *FAULTS[name])


def test_names_hosts_that_hang(cluster, folder):
    with ThreadPoolExecutor() as pool:
        for waiting in [pool.submit(assert_names, cluster, folder, *case) for case in HANGS]:
            waiting.result()


def test_says_when_the_fabric_is_likelier(cluster, folder):
    result = check_hosts(cluster, folder, **dict.fromkeys(cluster.nodes, link("net:corrupt")))
    assert (result["outcome"], result["exclude"]) == ("confirmed", [])
    assert "the fabric or a network setting is likelier" in result["detail"].splitlines()[0]


def test_host_on_which_the_check_cannot_start_is_not_accused(cluster, folder):
    result = check_hosts(cluster, folder, 3, node02=f'exec {sys.executable} -S "$@"')
    assert (result["outcome"], result["exclude"]) == ("not-testable", [])
    assert [host["state"] for host in result["hosts"]] == ["passed", "undecided", "passed"]
    assert "has no torch" in result["hosts"][1]["detail"]


def test_healthy_hosts_pass_under_load(cluster, folder):
    """Two allocations at a time, beside a busy loop for each core."""
    loops = [subprocess.Popen(["sh", "-c", "while :; do :; done"]) for _ in os.sched_getaffinity(0)]
    try:
        with ThreadPoolExecutor(2) as pool:
            results = list(pool.map(lambda _: check_hosts(cluster, folder), range(HEALTHY_RUNS)))
    finally:
        for loop in loops:
            loop.kill()
            loop.wait()
    assert [result["detail"] for result in results if result["outcome"] != "not-reproduced"] == []
    assert "of this host's 4" in results[0]["detail"]


def test_one_line_before_a_launch(cluster, folder):
    line = "postmortem check hosts --megabytes=1 --exit-code; echo $?"
    *_, exclude, code = allocated(cluster, folder, line, 3, node02=link("p2p:corrupt")).split()
    assert (exclude, code) == ("--exclude=node02", "11")


def on_the_cluster(folder, logs):
    """The same logs, as if the job had run on the first nodes."""
    texts = {name: "\n".join(lines).replace("gpu0", "node0") for name, lines in logs.items()}
    return write(folder / "logs", {name.replace("gpu0", "node0"): text for name, text in texts.items()})


def test_confirm_runs_the_probes_on_the_hosts_of_the_allocation(cluster, folder):
    logs = on_the_cluster(folder, {path.name: path.read_text().splitlines() for path in CASCADE.iterdir()})
    line = f"postmortem analyze {logs} --confirm --format=json"
    verdict = json.loads(allocated(cluster, folder, line, node02=gpu("1:flip")))["verdict"]
    health = verdict["checks"][0]
    assert (health["name"], health["outcome"], health["host"]) == ("gpu-health", "confirmed", "node02")
    assert (verdict["action"], verdict["culprit_hosts"]) == ("drain", ["node02"])


def test_confirm_finds_the_bad_host_of_a_hang_and_blames_no_spare_one(cluster, folder):
    line = f"postmortem analyze {on_the_cluster(folder, Job('hang').by_host())} --confirm --format=json"
    faults = dict.fromkeys(["node02", "node04"], link("p2p:corrupt"))
    verdict = json.loads(allocated(cluster, folder, line, **faults))["verdict"]
    assert verdict["checks"][-1]["exclude"] == ["node02", "node04"]
    assert (verdict["action"], verdict["culprit_hosts"]) == ("drain", ["node02"])


GPU_CHECKS = [script.name for script in scripts().values() if script.gpus and script.name != "hosts"]
REPORTED = {"hosts": "hang", "collective-replay": "hang", "gpu-memory": "oom"}
LINES = [*(f"{name} of a report" for name in REPORTED), *GPU_CHECKS, "gpu-health of two"]


def printed_line(cluster, folder, case):
    """The line, and the nodes that it names. A probe goes to its suspects, and a repro to any node."""
    name, _, source = case.partition(" of ")
    if source == "a report":
        checks = analyze(on_the_cluster(folder, Job(REPORTED[name]).by_host())).verdict.checks
        return next((check.command, check.run_on) for check in checks if check.name == name)
    count = 0 if scripts()[name].kind == "repro" else 2 if source else 1
    nodes = cluster.nodes[2 + LINES.index(case) % 3 :][:count]
    return check_command(scripts()[name], [], nodes, elsewhere=True), nodes


@pytest.fixture(scope="module")
def submitted(cluster):
    """All lines at once, since `sbatch --wait` sleeps for up to half a minute after a job's end."""
    folders = {case: cluster.folder(case.replace(" ", "-")) for case in LINES}
    lines = {case: printed_line(cluster, folders[case], case) for case in LINES}
    with ThreadPoolExecutor(len(LINES)) as pool:
        yield {
            case: (pool.submit(cluster.run, "sh", "-c", line, folder=folders[case]), folders[case], nodes)
            for case, (line, nodes) in lines.items()
        }


@pytest.mark.parametrize("case", LINES)
def test_printed_line_runs_and_sees_all_gpus(submitted, case):
    job, folder, nodes = submitted[case]
    said = (folder / f"slurm-{job.result().split()[-1]}.out").read_text()
    assert f"{case.split()[0]}: {'not-reproduced' if nodes else 'reproduced'}" in said
    seen = set((folder / "seen").read_text().splitlines())
    assert seen == {f"{node} 0,1,2,3" for node in nodes or [min(seen).split()[0]]}


def test_printed_line_of_a_check_without_gpus_runs_on_each_host(cluster, folder):
    line = check_command(scripts()["shared-memory"], ["--megabytes=1"], ["node03", "node05"], elsewhere=True)
    said = cluster.run("sh", "-c", line, folder=folder)
    assert sorted(line.split()[3] for line in said.splitlines()) == ["node03:", "node05:"]
