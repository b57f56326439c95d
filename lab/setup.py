"""Make a Python whose CUDA build of PyTorch runs without a GPU, and print its path.

It unpacks torch's own wheel without NVIDIA's libraries, and builds the stand-in in their place. Each version takes
about 2 GB under $POSTMORTEM_LAB, by default ~/.cache/postmortem-lab.
"""

import argparse
import fcntl
import hashlib
import os
import platform
import re
import shutil
import sys
import tempfile
import zipfile
from pathlib import Path

from lab import LabError, libraries
from lab.libraries import run

NEWEST = "2.14.1"
TOOLS = ("g++", "gcc", "nm", "readelf")
NEEDS = ("filelock", "fsspec", "jinja2", "networkx", "numpy<2", "packaging", "setuptools", "sympy", "typing-extensions")
BUNDLED_NCCL = "21805"  # for wheels that depend on no NCCL package
# The script finds its folder itself, because jobs see that folder under another path.
SCRIPT = """#!/bin/sh
here=$(cd "$(dirname "$0")" && pwd)
export LD_LIBRARY_PATH="$here/standin${{LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}}" LD_PRELOAD="$here/standin/libstandin.so"
export PATH="$here/standin:$PATH" STANDIN_NCCL_VERSION={nccl}
exec "$here/venv/bin/python" "$@"
"""
AT_START = 'import os; os.environ.get("STANDIN_COMPUTE") == "0" or __import__("standin").compute_in_torch()\n'
# Besides the check, this compiles the modules once, which every rank of the first job would else do at the same time.
FIRST_RUN = """
import sys
sys.dont_write_bytecode = False
import torch, torch._dynamo, torch.distributed.run
assert torch.cuda.is_available()
"""


def why_no_lab() -> str | None:
    if (platform.system(), platform.machine()) != ("Linux", "x86_64"):
        return "the stand-in needs x86-64 Linux"
    return next((f"the stand-in needs {tool}" for tool in TOOLS if not shutil.which(tool)), None)


def ensure_lab(version: str) -> Path:
    """The Python of this torch version's lab, which is built first if it is missing or out of date."""
    if reason := why_no_lab():
        raise LabError(reason)
    folder = Path(os.environ.get("POSTMORTEM_LAB", "~/.cache/postmortem-lab")).expanduser().resolve() / version
    files = [*sorted(libraries.SOURCES.glob("*.*")), Path(libraries.__file__)]
    sources = b"".join(path.read_bytes() for path in files) + (SCRIPT + AT_START).encode()
    stamp = folder / "standin" / hashlib.sha256(sources).hexdigest()
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # another test run may be building it
        if not stamp.exists():
            build(version, folder)
            stamp.touch()
    return folder / "python"


def build(version: str, folder: Path) -> None:
    site = folder / f"venv/lib/python3.{sys.version_info.minor}/site-packages"
    if not (folder / "python").exists():
        run(sys.executable, "-m", "venv", folder / "venv")
        run(folder / "venv/bin/pip", "install", "--quiet", "--no-compile", *NEEDS)
        unpack_torch(version, folder, site)
    shutil.rmtree(folder / "standin", ignore_errors=True)
    (folder / "standin").mkdir()
    libraries.build_libraries(site / "torch", folder / "standin")
    shutil.rmtree(site / "standin", ignore_errors=True)
    shutil.copytree(libraries.SOURCES, site / "standin", ignore=shutil.ignore_patterns("*.cpp", "*.h", "__pycache__"))
    (site / "standin.pth").write_text(AT_START)
    (folder / "python").write_text(SCRIPT.format(nccl=nccl_version(site)))
    (folder / "python").chmod(0o755)
    run(folder / "python", "-c", FIRST_RUN)


def unpack_torch(version: str, folder: Path, site: Path) -> None:
    with tempfile.TemporaryDirectory(dir=folder) as download:
        run(folder / "venv/bin/pip", "download", "--quiet", "--no-deps", "--dest", download, f"torch=={version}")
        with zipfile.ZipFile(next(Path(download).glob("torch-*.whl"))) as wheel:
            wheel.extractall(site, [name for name in wheel.namelist() if not name.startswith("torch/include/")])
    if not (site / "torch/lib/libtorch_cuda.so").exists():
        raise LabError(f"pip chose a build of torch {version} without CUDA; check its index and find-links settings")
    for program in (site / "torch/bin").iterdir():
        program.chmod(0o755)


def nccl_version(site: Path) -> str:
    """The version that the wheel asks for, as ncclGetVersion gives it: 2.21.5 is 22105."""
    stated = re.search(r"nvidia-nccl\S* ?\(?==(\d+)\.(\d+)\.(\d+)", next(site.glob("torch-*/METADATA")).read_text())
    return "{}{:02}{:02}".format(*map(int, stated.groups())) if stated else BUNDLED_NCCL


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m lab.setup", description=__doc__)
    parser.add_argument("versions", nargs="*", default=[NEWEST], metavar="VERSION", help=f"default: {NEWEST}")
    try:
        for version in parser.parse_args().versions:
            print(ensure_lab(version))
    except LabError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
