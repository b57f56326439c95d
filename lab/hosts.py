"""Run a staged job on several hosts, each a torchrun agent with a host name of its own, on a private loopback.

`lab.launch` starts this as the first process of new namespaces, so nothing that it starts can outlive it.
"""

import os
import subprocess
import sys
import time
from pathlib import Path

from lab.scenario import Scenario

APP = Path("/mnt")
"""Where the job sees its files, so that its logs name no path of this machine."""
LIMIT = 900
NEVER_ENDED = 124
"""The exit status if the job was still running at the limit, as that of timeout(1)."""
KILL_DELAY = 10
LONGEST_PAUSE = 70


def mount(stage: Path, lab: Path, hosts: list[str]) -> None:
    names = ["localhost", *hosts]
    (stage / "hosts").write_text("".join(f"127.0.0.{number} {name}\n" for number, name in enumerate(names, 1)))
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    subprocess.run(["mount", "--bind", stage / "hosts", "/etc/hosts"], check=True)
    for name, source in {"venv": lab / "venv", "standin": lab / "standin", "base": Path(sys.base_prefix)}.items():
        (stage / name).mkdir()
        subprocess.run(["mount", "--bind", source, stage / name], check=True)
    (stage / "python").write_text((lab / "python").read_text())
    subprocess.run(["mount", "--rbind", stage, APP], check=True)


def start_agent(scenario: Scenario, number: int, host: str) -> "subprocess.Popen[bytes]":
    command = (
        f"hostname {host}; exec sh {APP}/python -m torch.distributed.run --nnodes={len(scenario.placement)} "
        f"--node_rank={number} --nproc_per_node={len(scenario.placement[host])} "
        f"--master_addr={next(iter(scenario.placement))} --master_port=29500 {APP}/train.py"
    )
    paths = {"PYTHONHOME": f"{APP}/base", "LD_LIBRARY_PATH": f"{APP}/base/lib", "PYTHONPATH": ""}
    with (APP / "logs" / ("train.log" if scenario.merged else f"train-{host}.log")).open("a") as log:
        call = ["unshare", "--uts", "sh", "-c", command]
        return subprocess.Popen(call, env=os.environ | paths, cwd=APP, stdout=log, stderr=log)


def supervise(scenario: Scenario, agents: "list[subprocess.Popen[bytes]]") -> bool:
    """Whether the job ended by itself. Once one host has failed, the rest are ended, as a scheduler would."""
    delay = scenario.timeout + LONGEST_PAUSE if scenario.patient or scenario.sockets else KILL_DELAY
    deadline = time.monotonic() + LIMIT
    while time.monotonic() < deadline and any(agent.poll() is None for agent in agents):
        if any(agent.poll() for agent in agents):
            deadline = min(deadline, time.monotonic() + delay)
        time.sleep(0.5)
    statuses = [agent.poll() for agent in agents]
    for agent in agents:
        agent.terminate()
    for agent in agents:
        agent.wait()
    return any(statuses) or None not in statuses


def main() -> None:
    stage, lab = map(Path, sys.argv[1:])
    scenario = Scenario.from_json(os.environ["LAB_SCENARIO"])
    mount(stage, lab, list(scenario.placement))
    agents = [start_agent(scenario, number, host) for number, host in enumerate(scenario.placement)]
    sys.exit(0 if supervise(scenario, agents) else NEVER_ENDED)


if __name__ == "__main__":
    main()
