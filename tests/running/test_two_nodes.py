"""Hung Gloo jobs across two real slurmd nodes."""

import json
import os
import re
import shutil
import signal
import tempfile
import time
from pathlib import Path

import pytest

from postmortem.live.proc import Tree
from tests.cluster import BIN, Cluster, wait_for, why_not
from tests.running.jobs import SCRIPT, site_of

if why_not() and not os.environ.get("CI"):
    pytest.skip(why_not(), allow_module_level=True)

WATCH = "postmortem watch --stall 5 --kill --"
RETRY = f"source {BIN.parent}/share/postmortem/retry.sh\necho run >> runs\n"


def torchrun(port, fault):
    launcher = (
        f"torchrun --nnodes 2 --node-rank $SLURM_NODEID --nproc-per-node 2 --master-addr 127.0.0.1 --master-port {port}"
    )
    return f"sh -c 'exec {launcher} {SCRIPT} {fault} --ranks 3 --mark'"


JOBS = {
    "plain": f"srun {torchrun(29701, 'dataloader')}",
    "around": f"{RETRY}{WATCH} srun {torchrun(29702, 'gil')}",
    "within": f"srun {WATCH} {torchrun(29703, 'sleep --pairs')}",
    "retried": f"MAX_RETRIES=1\n{RETRY}{WATCH} sh -c 'echo srun: error: Node failure on other; exit 1'",
}


@pytest.fixture(scope="module")
def cluster():
    cluster = Cluster(root := Path(tempfile.mkdtemp(prefix="slurm-")))
    try:
        cluster.ids = {name: cluster.submit(name, script, "-N2", "--comment=off") for name, script in JOBS.items()}
        yield cluster
    finally:
        cluster.stop()
        shutil.rmtree(root)


def assert_names_rank_3(report, fault):
    verdict = report["verdict"]
    assert (verdict["culprit_ranks"], verdict["culprit_hosts"], verdict["confidence"]) == ([3], ["node02"], "high"), (
        verdict
    )
    assert verdict["site"].startswith(site_of(fault))
    assert {host["name"]: host["ranks"] for host in report["hosts"]} == {"node01": [0, 1], "node02": [2, 3]}


def ask(cluster, *arguments):
    wait_for(lambda: any((cluster.root / "plain").glob("arrived-*")))
    time.sleep(1)
    command = ["postmortem", *arguments, "--job", cluster.ids["plain"], "--format", "json"]
    return json.loads(cluster.run(*command, folder=cluster.root / "plain"))


def test_analyze_says_that_a_job_runs_and_how_to_look_at_it(cluster):
    report = ask(cluster, "analyze")
    assert report["job"]["running"]
    assert re.search(r"still running, and has printed nothing for \d", report["verdict"]["summary"])
    assert f"postmortem snapshot --job {cluster.ids['plain']} --output" in report["verdict"]["steps"][0]


def test_snapshot_gathers_on_all_nodes(cluster):
    report = ask(cluster, "snapshot", "--output", "both")
    assert_names_rank_3(report, "dataloader")
    assert (report["job"]["id"], report["job"]["last_step"]) == (cluster.ids["plain"], 4)


@pytest.mark.parametrize(("name", "fault"), [("around", "gil"), ("within", "sleep")])
def test_watch_around_srun_or_on_each_node(cluster, name, fault):
    report = cluster.ended(name) / f"postmortem-{cluster.ids[name]}/report.json"
    assert_names_rank_3(json.loads(report.read_text()), fault)


def test_retry_goes_by_what_watch_saw_and_not_by_its_signal(cluster):
    folder = cluster.ended("around")
    assert_names_rank_3(json.loads(next(folder.glob("*.postmortem.json")).read_text()), "gil")
    assert (folder / "runs").read_text() == "run\n"
    assert (cluster.ended("retried") / "runs").read_text() == "run\nrun\n"


def test_node_that_does_not_answer_is_the_finding(cluster):
    daemons = (each for each in Tree().all if each.name == "slurmd" and each.read("cmdline").endswith("node02\0"))
    (slurmd,) = (each for each in daemons if each.environment.get("SLURM_CONF") == cluster.environment["SLURM_CONF"])
    os.kill(slurmd.pid, signal.SIGSTOP)
    try:
        verdict = ask(cluster, "snapshot", "--output", "one")["verdict"]
    finally:
        os.kill(slurmd.pid, signal.SIGCONT)
    assert (verdict["cause"], verdict["culprit_hosts"], verdict["culprit_ranks"]) == (
        "node-not-answering",
        ["node02"],
        [],
    )
