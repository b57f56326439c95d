"""Show each GPU's free memory, and which processes hold the rest. Run it while your own job is not running."""

import argparse

from postmortem.scripts.answers import answer, conclude
from postmortem.scripts.gpus import nvidia_smi

GPUS = 1


def main() -> None:
    gpus = [row for row in nvidia_smi("--query-gpu=index,uuid,memory.used,memory.total") or () if row[3].isdigit()]
    if not gpus:
        answer("not-testable", "nvidia-smi shows no GPU's memory here")
    processes = nvidia_smi("--query-compute-apps=gpu_uuid,pid,used_memory,process_name") or []
    faults, notes = [], []
    for index, uuid, used, total in gpus:
        holders = [f"pid {pid} ({name}, {mib} MiB)" for gpu, pid, mib, name, *_ in processes if gpu == uuid]
        notes.append(f"GPU {index}: {int(total) - int(used)} of {total} MiB free")
        if int(used) > max(1024, int(total) // 20):
            faults.append(f"GPU {index} has {used} MiB held by {', '.join(holders) or 'processes not visible here'}")
    conclude(faults, "no other process holds much of any GPU's memory", "cuda", "\n".join(notes))


if __name__ == "__main__":
    argparse.ArgumentParser(description=__doc__).parse_args()
    main()
