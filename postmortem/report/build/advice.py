"""The advice that is the same for many causes."""

from collections.abc import Mapping

from postmortem.knowledge.cause import Cause

IF_SETUP_HANGS = "If it has stood there for minutes, see `postmortem explain nccl-setup-hangs`."
IF_STILL_RUNNING = [
    "If the job still runs but makes no progress, take each rank's stack with `py-spy dump --pid PID > rankN.txt` "
    "and analyse those files with the logs.",
    "If it is gone, something killed it without a word: ask `sacct -j JOB` and the node's `dmesg -T`.",
]
_FIND_THE_MACHINE = (
    "These logs do not say which machine it was. Find it, keep your jobs off it, and tell your admins: its `dmesg -T`, "
    "its launcher's summary or a run with `NCCL_DEBUG=INFO` shows the name."
)


def for_machine(cause: Cause, values: Mapping[str, str]) -> list[str]:
    """Most users cannot drain a node, but can avoid it and tell someone who can."""
    if cause.action != "drain":
        return []
    if (hosts := values.get("hosts")) is None:
        return [_FIND_THE_MACHINE]
    gpu = f", GPU {values['gpu']}" if "gpu" in values else ""
    return [
        f"Resubmit without the machine: `sbatch --exclude={hosts} …`.",
        f'Tell your admins: "{hosts}{gpu}: {cause.title}. The log lines are attached. Please drain it: '
        f'`scontrol update NodeName={hosts} State=DRAIN Reason={cause.id}`."',
    ]
