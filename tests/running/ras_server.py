"""A stand-in for the server in NCCL's RAS, written from src/ras/client_support.cc. No real NCCL has checked it."""

import json
import socketserver
import threading
from collections import Counter
from contextlib import contextmanager
from dataclasses import dataclass, field

OPS = ("Broadcast", "Reduce", "AllGather", "ReduceScatter", "AllReduce")
NODE = "198.51.100.7"


@dataclass
class Communicator:
    """`members` are global ranks, each with its launches of AllReduce."""

    hash: str
    members: dict


@dataclass
class State:
    pids: list
    communicators: list
    dead: set = field(default_factory=set)
    version: tuple = (2, 30, 7)

    def as_json(self):
        def member(place, rank, launches):
            known = {"rank": place, "host": NODE, "pid": self.pids[rank], "cuda_dev": rank, "nvml_dev": rank}
            if rank in self.dead:
                return known | {"status": {"unresponsive": True, "considered_dead": True}}
            counts = dict.fromkeys(OPS, 0) | {"AllReduce": launches}
            return known | {
                "status": {"init_state": 0, "async_error": 0, "abort_flag": False},
                "collective_counts": counts,
            }

        def communicator(each):
            members = [member(place, *pair) for place, pair in enumerate(each.members.items())]
            lists = {
                name: [m for m in members if ("collective_counts" in m) == (name == "ranks")]
                for name in ("ranks", "missing_ranks")
            }
            return {"hash": f"0x{each.hash}", "secondary_hash": "0x1:0x2", "size": len(members), **lists}

        head = {"nccl_version": ".".join(map(str, self.version)), "communicators_count": len(self.communicators)}
        text = json.dumps(head | {"communicators": list(map(communicator, self.communicators))}, indent=2)
        missing = ',\n          "status": {\n            "unresponsive"'
        return text.replace(missing, missing[1:]) if self.version < (2, 29) else text

    def as_text(self):
        def process(place, rank, words=""):
            return f"  Rank {place} {words}-- GPU {rank} managed by process {self.pids[rank]} on node {NODE}\n"

        size, errors, warnings = len(self.pids), "", ""
        for number, each in enumerate(self.communicators):
            places = {rank: place for place, rank in enumerate(each.members)}
            if missing := [rank for rank in each.members if rank in self.dead]:
                errors += (
                    f"#{number}-0 ({each.hash}) INCOMPLETE\n  Missing communicator data from {len(missing)} rank\n"
                )
                errors += "".join(process(places[rank], rank) for rank in missing) + "\n"
            counts = Counter(launches for rank, launches in each.members.items() if rank not in self.dead)
            if len(counts) > 1:
                warnings += f"#{number}-0 ({each.hash}) MISMATCH\n  Communicator ranks have different AllReduce operation counts\n"
            for launches, count in counts.most_common() if len(counts) > 1 else ():
                launched = f"launched up to operation {launches}" if launches else "not launched any operations"
                listed = [rank for rank, own in each.members.items() if own == launches and 2 * count < len(places)]
                warnings += f"  {count} ranks have {launched}\n" if count > 1 else ""
                warnings += "".join(
                    process(places[rank], rank, "" if count > 1 else f"has {launched} ") for rank in listed
                )
        return (
            f"NCCL version {'.'.join(map(str, self.version))} compiled with CUDA 12.8\n\nJob summary\n===========\n\n"
            "  Nodes  Processes         GPUs  Processes     GPUs\n(total)   per node  per process    (total)  (total)\n"
            f"{1:7}  {size:9}  {1:11}  {size:9}  {size:7}\n\nCommunicators... (0.001s)\n=============\n\n"
            f"Errors\n======\n\n{errors}Warnings\n========\n\n{warnings}"
        )


class Handler(socketserver.StreamRequestHandler):
    def handle(self):
        state, wants_json = self.server.next_state(), False
        for line in self.rfile:
            command = line.decode().strip().lower()
            if state is None:
                continue  # a frozen process: its kernel takes the connection, and nobody reads
            if command in ("status", "verbose status"):
                self.wfile.write((state.as_json() if wants_json else state.as_text()).encode())
                return
            wants_json |= (is_format := command == "set format json" and state.version >= (2, 28, 7))
            reply = "OK" if is_format or command.startswith("timeout ") else f"ERROR: Unknown command {command}"
            self.wfile.write(f"{'SERVER PROTOCOL 2' if command.startswith('client protocol') else reply}\n".encode())


@contextmanager
def serving(*states):
    """Each connection gets the next state, and the last for good. Gives the port."""
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler) as server:
        remaining = iter(states)
        server.next_state, server.daemon_threads = lambda: next(remaining, states[-1]), True
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server.server_address[1]
        server.shutdown()
