"""Build what takes the place of NVIDIA's libraries: the stand-in, and behind it functions that do nothing."""

import re
import subprocess
from collections import defaultdict
from pathlib import Path

SOURCES = Path(__file__).with_name("standin")
PARTS = ("devices", "streams", "memory", "launches", "nccl")
# Without frame pointers, it is luck whether py-spy unwinds a thread that spins on the clock.
COMPILE = ("g++", "-std=c++20", "-O1", "-ftree-vectorize", "-fno-omit-frame-pointer")
STANDIN, DRIVER, NVML = "libstandin.so", "libcuda.so.1", "libnvidia-ml.so.1"
NVIDIA_LIBRARY = re.compile(r"lib(cu|nccl|nv)")
NVIDIA_SYMBOL = re.compile(r"_*(cu[A-Zdbfprs]|nccl|nv|_Z\d+nv)")
UNVERSIONED = ""
# PyTorch looks these up while it runs, so none of its libraries lists them.
LOOKED_UP = {
    NVML: """nvmlInit_v2 nvmlDeviceGetHandleByPciBusId_v2 nvmlDeviceGetNvLinkRemoteDeviceType
        nvmlDeviceGetGpuFabricInfoV nvmlDeviceGetNvLinkRemotePciInfo_v2 nvmlSystemGetCudaDriverVersion_v2""",
    DRIVER: """cuDeviceGetAttribute cuGetErrorString cuMemAddressFree cuMemAddressReserve cuMemCreate
        cuMemExportToShareableHandle cuMemGetAllocationGranularity cuMemImportFromShareableHandle cuMemMap cuMemRelease
        cuMemSetAccess cuMemUnmap cuMemsetD32Async cuStreamWriteValue32""",
}

Symbols = dict[str, set[str]]
"""The functions of one library, by symbol version."""


def run(*command: object, stdin: str | None = None) -> str:
    return subprocess.run(list(map(str, command)), input=stdin, check=True, stdout=subprocess.PIPE, text=True).stdout


def build_libraries(torch: Path, folder: Path) -> None:
    """Fill `folder` with every NVIDIA library that the package in `torch` links to, and with nvidia-smi."""
    run(*COMPILE, "-shared", "-fPIC", "-o", folder / STANDIN, *(SOURCES / f"{part}.cpp" for part in PARTS))
    run(*COMPILE, "-o", folder / "nvidia-smi", SOURCES / "nvidia_smi.cpp")
    working = set(re.findall(r" T (\w+)$", run("nm", "-D", "--defined-only", folder / STANDIN), re.M))
    wanted = wanted_symbols(torch)
    for library in sorted(wanted, key=lambda name: name != DRIVER):  # the others link to the driver
        build_stub(folder / library, wanted[library], working)


def wanted_symbols(torch: Path) -> dict[str, Symbols]:
    """What torch takes from each NVIDIA library. A symbol without a version names no library: the driver gets it."""
    binaries = sorted(torch.glob("lib/*.so"))
    needed = set(re.findall(r"NEEDED.*\[(.+)\]", run("readelf", "-d", *binaries)))
    needed -= {path.name for path in torch.glob("lib/*")}
    wanted: dict[str, Symbols] = {
        name: defaultdict(set) for name in {*filter(NVIDIA_LIBRARY.match, needed), *LOOKED_UP}
    }
    requirements = re.findall(r"File: (\S+) +Cnt: \d+((?:\n.*Name: .*)+)", run("readelf", "-V", "-W", *binaries))
    providers = {version: library for library, lines in requirements for version in re.findall(r"Name: (\S+)", lines)}
    for name, version in re.findall(r" U (\w+)(?:@(\S+))?$", run("nm", "-D", "--undefined-only", *binaries), re.M):
        if providers.get(version) in wanted:
            wanted[providers[version]][version].add(name)
        elif not version and NVIDIA_SYMBOL.match(name):
            wanted[DRIVER][UNVERSIONED].add(name)
    for library, names in LOOKED_UP.items():
        wanted[library][UNVERSIONED].update(names.split())
    return wanted


def build_stub(library: Path, symbols: Symbols, working: set[str]) -> None:
    """A versioned library must define all its symbols, even those that the preloaded stand-in overrides."""
    versions = {version: names for version, names in symbols.items() if version}
    functions = {name for names in symbols.values() for name in names} - (set() if versions else working)
    script = library.with_name("versions.map")
    sections = [f"{version} {{ global: {'; '.join(names)}; }};" for version, names in versions.items()]
    script.write_text("\n".join(sections) or "{ global: *; };")
    run(
        *("gcc", "-shared", "-fPIC", "-w", "-xc", "-", "-o", library, f"-L{library.parent}"),
        f"-Wl,--no-as-needed,-soname,{library.name},--version-script={script}",
        *(f"-l:{other}" for other in (STANDIN, DRIVER) if other != library.name),
        stdin="".join(f"long {name}() {{ return 0; }}\n" for name in sorted(functions)),
    )
