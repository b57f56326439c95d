"""The advice that is the same for many causes."""

from collections.abc import Mapping

from postmortem.knowledge.cause import Cause
from postmortem.model.build import Scene
from postmortem.parse.events import GlooTimeout, Timeout

IF_SETUP_HANGS = "If it has stood there for minutes, see `postmortem explain nccl-setup-hangs`."
IF_STILL_RUNNING = [
    "If the job still runs but makes no progress, take each rank's stack with `py-spy dump --pid PID > rankN.txt` "
    "and analyse those files with the logs.",
    "If it is gone, something killed it without a word: ask `sacct -j JOB` and the node's `dmesg -T`.",
]


def for_machine(cause: Cause, values: Mapping[str, str]) -> list[str]:
    """Most users cannot drain a node, but can avoid it and tell someone who can."""
    if cause.action != "drain":
        return []
    hosts = values.get("hosts", "HOST")
    gpu = f", GPU {values['gpu']}" if "gpu" in values else ""
    return [
        f"Resubmit without the machine: `sbatch --exclude={hosts} …`.",
        f'Tell your admins: "{hosts}{gpu}: {cause.title}. The log lines are attached. Please drain it: '
        f'`scontrol update NodeName={hosts} State=DRAIN Reason={cause.id}`."',
    ]


def settings(scene: Scene) -> list[str]:
    """What to export before the next run. The wording of the watchdog's lines shows which names its PyTorch knows."""
    python = "export PYTHONUNBUFFERED=1 PYTHONFAULTHANDLER=1"
    timeouts = scene.events.of(Timeout)
    if scene.events.of(GlooTimeout) and not timeouts:
        return [python, "export TORCH_DISTRIBUTED_DEBUG=DETAIL"]
    nccl = "export NCCL_DEBUG=INFO NCCL_DEBUG_SUBSYS=INIT,NET"
    headers = [timeout.at for timeout in timeouts if timeout.at.level]
    if headers and all(line.writer.rank is None and line.time is None for line in headers):  # 2.1 or older
        return [python, nccl, "export NCCL_DESYNC_DEBUG=1 NCCL_ASYNC_ERROR_HANDLING=1"]
    return [
        python,
        nccl,
        "export TORCH_NCCL_DESYNC_DEBUG=1 TORCH_NCCL_DUMP_ON_TIMEOUT=1",
        "export TORCH_NCCL_TRACE_BUFFER_SIZE=2000 TORCH_NCCL_DEBUG_INFO_TEMP_FILE=$PWD/logs/trace_",
    ]
