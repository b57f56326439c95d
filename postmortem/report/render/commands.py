"""Tell the commands among a sentence's `code spans` from names and quoted words."""

import re

_PROGRAMS = """
    accelerate amd-smi apptainer aws cat conda curl dcgmi df dmesg docker env export file getent git id kill kubectl
    lfs ls lscpu lsmod npu-smi pip postmortem py-spy python ray sacct sbatch scontrol srun sudo sysctl systemctl
    torchrun unset wandb which
""".split()  # noqa: SIM905
_RUN_ALONE = ("ibstat", "nvidia-smi", "xpu-smi")
_COMMAND = re.compile(
    rf"""(?:{"|".join(_PROGRAMS)});?\ (?![-+*/]?=).*  # a program that we know, with arguments
       | (?:{"|".join(_RUN_ALONE)})(?:\ .*)?
       | [a-z$][\w./$-]*\ (?:\S+\ )*?--?[A-Za-z].*    # any other, by its options
       | [A-Z][A-Z0-9_]+=\S.*                         # a variable of the environment
       | \#SBATCH\ .*""",
    re.VERBOSE,
)


def split_at_commands(sentence: str) -> list[str]:
    """Prose and commands take turns, as with `re.split`.

    >>> split_at_commands("Set `NCCL_DEBUG=INFO`, and look for `NCCL WARN`.")
    ['Set ', 'NCCL_DEBUG=INFO', ', and look for `NCCL WARN`.']
    """
    parts, start = [], 0
    for span in re.finditer(r"`([^`]+)`", sentence):
        if is_command(span[1]):
            parts += [sentence[start : span.start()], span[1]]
            start = span.end()
    return [*parts, sentence[start:]]


def is_command(code: str) -> bool:
    """Whether it is a whole line for a shell or a batch script."""
    return bool(_COMMAND.fullmatch(code)) and "…" not in code
