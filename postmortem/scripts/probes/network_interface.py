"""Check that the interfaces that NCCL_SOCKET_IFNAME and GLOO_SOCKET_IFNAME select exist, are up and have an address."""

import argparse
import fcntl
import os
import socket
import struct
from pathlib import Path

from postmortem.scripts.answers import conclude

SIOCGIFFLAGS, SIOCGIFADDR, IFF_UP = 0x8913, 0x8915, 1


def usable_interfaces() -> list[str]:
    table = Path("/proc/net/if_inet6")
    with_ipv6 = {line.split()[-1] for line in table.read_text().splitlines()} if table.exists() else set()
    usable = []
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as handle:
        for _, name in socket.if_nameindex():
            request = struct.pack("256s", name.encode())
            try:
                if struct.unpack_from("H", fcntl.ioctl(handle, SIOCGIFFLAGS, request), 16)[0] & IFF_UP:
                    if name not in with_ipv6:
                        fcntl.ioctl(handle, SIOCGIFADDR, request)
                    usable.append(name)
            except OSError:  # it has no address
                continue
    return usable


def selected_by_nccl(setting: str, names: list[str]) -> list[str]:
    """The interfaces that this NCCL_SOCKET_IFNAME selects: by prefix, exactly after `=`, or all others after `^`."""
    wanted = setting.lstrip("^=").split(",")
    exact = setting.lstrip("^").startswith("=")
    return [n for n in names if (n in wanted if exact else n.startswith(tuple(wanted))) != setting.startswith("^")]


def main(interface: str | None) -> None:
    names = usable_interfaces()
    nccl, gloo = os.environ.get("NCCL_SOCKET_IFNAME"), os.environ.get("GLOO_SOCKET_IFNAME")
    faults = [f"NCCL_SOCKET_IFNAME={nccl} selects none"] if nccl and not selected_by_nccl(nccl, names) else []
    named = [*([interface] if interface else []), *(gloo.split(",") if gloo else [])]
    faults += [f"{name} is missing, down or without an address" for name in named if name not in names]
    setting = "the chosen interfaces are usable" if nccl or named else "no interface is chosen in this environment"
    conclude(faults, setting, notes=f"usable here: {', '.join(names)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--interface", help="one that the job asked for")
    main(parser.parse_args().interface)
