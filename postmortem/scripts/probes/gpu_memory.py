"""Show each GPU's free memory, and which processes hold the rest. Run it while your own job is not running."""

import argparse
from collections import defaultdict

from postmortem.scripts.gpus import driver_devices, host_cards, nvidia_smi, place, plain_bus

GPUS = 1


def by_bus(fields: str) -> dict[str | None, list[str]]:
    return {plain_bus(bus): cells for bus, *cells in nvidia_smi(f"--query-gpu=pci.bus_id,{fields}")}


def holders() -> dict[str | None, list[str]]:
    found = defaultdict(list)
    for bus, pid, mib, name in nvidia_smi("--query-compute-apps=gpu_bus_id,pid,used_memory,process_name"):
        found[plain_bus(bus)].append(f"pid {pid} ({name}, {mib} MiB)")
    return found


def main(ordinal: int | None) -> None:
    found = place(driver_devices(), host_cards())
    gpus = [gpu for gpu in found.visible if ordinal in (None, gpu.ordinal)]
    if not gpus:
        wanted = "1 GPU" if ordinal is None else f"the job's GPU {ordinal}"
        found.conclude([], "", [], [], [f"needs {wanted}, and CUDA shows {len(found.visible)} here", *found.unusable])
    memory, mig, processes = by_bus("memory.used,memory.total,compute_mode"), by_bus("mig.mode.current"), holders()
    faults, tested, notes = {}, [], []
    for gpu in gpus:
        used, total, mode = memory.get(gpu.bus_id, ("", "", ""))
        who = ", ".join(processes[gpu.bus_id])
        if mig.get(gpu.bus_id) == ["Enabled"]:
            notes.append(f"{gpu} is untested: it is split by MIG, and nvidia-smi counts all its parts together")
        elif not (used.isdigit() and total.isdigit()):
            notes.append(f"{gpu} is untested: nvidia-smi does not show its memory")
        elif int(used) > max(1024, int(total) // 20):
            faults[gpu] = f"{gpu} has {used} of {total} MiB held by {who or 'processes not visible here'}"
            tested.append(gpu)
        elif who and mode == "Exclusive_Process":
            notes.append(f"{gpu} is untested: it is in exclusive mode, and busy with {who}")
        else:
            notes.append(f"{gpu}: {int(total) - int(used)} of {total} MiB free")
            tested.append(gpu)
    others = (gpu for gpu in found.visible if gpu not in gpus and processes[gpu.bus_id])
    notes += (f"{gpu}, which is not the one in question, has {', '.join(processes[gpu.bus_id])}" for gpu in others)
    found.conclude(list(faults.values()), "no other process holds much memory", tested, faults, notes + found.unusable)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gpu", type=int, help="only this GPU, as the job's torch counts them")
    main(parser.parse_args().gpu)
