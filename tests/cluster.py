"""A real SLURM with several nodes, in namespaces of its own: loopback only, and gone when its first process ends."""

import os
import pwd
import shutil
import subprocess
import sys
import time
from pathlib import Path

BIN = Path(sys.executable).parent
PATH = f"{BIN}:/usr/bin:/bin:/usr/sbin"
CONFIGURATION = """
ClusterName=lab
SlurmctldHost=node01(127.0.0.1)
SlurmUser=slurm
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1
AuthInfo=cred_expire=20
KillWait=20
MinJobAge=900
StateSaveLocation={root}/state
SlurmctldLogFile={root}/state/slurmctld.log
SlurmctldPidFile={root}/state/slurmctld.pid
SlurmdSpoolDir={root}/spool/%n
SlurmdLogFile={root}/spool/%n.log
SlurmdPidFile={root}/spool/%n.pid
Epilog={root}/epilog
GresTypes=gpu
{nodes}
PartitionName=main Nodes=ALL Default=YES State=UP
"""
NODE = "NodeName={name} NodeHostname=node01 NodeAddr=127.0.0.1 Port={port} CPUs=32"
# A job's comment picks how the epilog is called, so that one cluster serves all tests.
EPILOG = """#!/bin/sh
case "$SLURM_JOB_COMMENT" in
  off) ;;
  broken) exec {bin}/postmortem-epilog --causes /no/such/folder ;;
  slow) exec {bin}/postmortem-epilog --deadline 0.01 ;;
  *) exec {bin}/postmortem-epilog --site-folder {root}/site --kernel-log {root}/kern.log ;;
esac
"""
START = """
set -e
ip link set lo up; ip addr add 127.0.0.2/8 dev lo; hostname node01
echo '127.0.0.1 {names} localhost' > {root}/hosts; mount --bind {root}/hosts /etc/hosts
mount --bind {root}/log /var/log
mkdir -p /run/munge {root}/log/munge; mount -t tmpfs -o mode=755 tmpfs /run/munge; chown munge /run/munge {root}/log/munge
{expose}
runuser -u munge -- munged --force; slurmctld
for name in {names}; do slurmd -N $name; done
touch {root}/up; read -r _
"""


def why_not():
    if os.geteuid() != 0:
        return "starting SLURM needs root"
    missing = [name for name in ("slurmctld", "munged", "unshare", "ip") if not shutil.which(name, path=PATH)]
    return f"{missing[0]} is not installed" if missing else None


def expose(root, paths):
    """Lets a plain user reach this Python and this checkout, should they lie under a private folder such as /root."""
    needed = {Path(path).resolve() for path in (sys.base_prefix, sys.prefix, Path(__file__).parent.parent, *paths)}
    closed = {path: [parent for parent in path.parents if not parent.stat().st_mode & 1] for path in sorted(needed)}
    closed = {path: parents[-1] for path, parents in closed.items() if parents}
    return "\n".join(
        [f"mkdir {root}/keep{n}; mount --rbind {path} {root}/keep{n}" for n, path in enumerate(closed)]
        + [f"mount -t tmpfs -o mode=755 tmpfs {parent}" for parent in set(closed.values())]
        + [f"mkdir -p {path}; mount --rbind {root}/keep{n} {path}" for n, path in enumerate(closed)]
    )


def wait_for(condition, seconds=240):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.3)
    return result


class Cluster:
    user = pwd.getpwnam("nobody")

    def __init__(self, root, nodes=2, gpus=0, paths=()):
        """Each node has `gpus` as generic resources. Jobs may use what lies in `paths`."""
        self.root, self.nodes = root, [f"node{number:02}" for number in range(1, nodes + 1)]
        root.chmod(0o755)
        for folder in ("state", "log", *(f"spool/{name}" for name in self.nodes)):
            (root / folder).mkdir(parents=True)
        shutil.chown(root / "state", "slurm")
        (root / "kern.log").touch()
        gres = f" Gres=gpu:{gpus}" if gpus else ""
        lines = [NODE.format(name=name, port=port) + gres for port, name in enumerate(self.nodes, 17001)]
        (root / "slurm.conf").write_text(CONFIGURATION.format(root=root, nodes="\n".join(lines)))
        for number in range(gpus):
            (root / f"gpu{number}").symlink_to("/dev/null")  # SLURM wants a device
        (root / "gres.conf").write_text("".join(f"Name=gpu File={root}/gpu{number}\n" for number in range(gpus)))
        (root / "epilog").write_text(EPILOG.format(root=root, bin=BIN))
        (root / "epilog").chmod(0o755)
        self.environment = {"PATH": PATH, "SLURM_CONF": str(root / "slurm.conf"), "USER": "nobody"}
        namespaces = ["unshare", "--net", "--uts", "--mount", "--pid", "--fork", "--kill-child", "--mount-proc"]
        script = START.format(root=root, names=" ".join(self.nodes), expose=expose(root, paths))
        self._first = subprocess.Popen([*namespaces, "bash", "-c", script], stdin=subprocess.PIPE, env=self.environment)
        wait_for(lambda: (root / "up").exists() or self._first.poll() is not None, 60)
        self._pid = Path(f"/proc/{self._first.pid}/task/{self._first.pid}/children").read_text().strip()
        wait_for(lambda: self.run("sinfo", "-hN", "-o%t", check=False).split() == ["idle"] * nodes, 60)

    def stop(self):
        self._first.communicate(b"\n", timeout=30)

    def run(self, *command, folder="/", check=True, text=None):
        """As the plain user."""
        enter = [
            "nsenter",
            "-t",
            self._pid,
            "-m",
            "-n",
            "-u",
            "-p",
            "-S",
            str(self.user.pw_uid),
            "-G",
            str(self.user.pw_gid),
        ]
        command = [*enter, "env", "-C", folder, *command]
        result = subprocess.run(
            list(map(str, command)), env=self.environment, input=text, capture_output=True, text=True, timeout=240
        )
        assert not (check and result.returncode), result.stderr
        return result.stdout

    def folder(self, name):
        folder = self.root / name
        folder.mkdir(exist_ok=True)
        os.chown(folder, self.user.pw_uid, self.user.pw_gid)
        return folder

    def submit(self, name, script, *options):
        folder = self.folder(name)
        return self.run(
            "sbatch", "--parsable", "-J", name, *options, folder=folder, text=f"#!/bin/bash\n{script}"
        ).strip()

    def ended(self, name):
        """The job's folder, once the job and its epilogs are over."""
        wait_for(lambda: not self.run("squeue", "-h", "-n", name))
        return self.root / name

    @property
    def epilog_log(self):
        return (self.root / "log/postmortem-epilog.log").read_text()
