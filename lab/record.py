"""Record scenarios of lab/scenarios.yaml on the stand-in. Each becomes a folder with logs/ and case.json."""

import argparse
import json
import shutil
import socket
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import yaml

from lab import LabError
from lab.case import FAULTS, format_case, make_case
from lab.launch import LAB, Truth, run_on_standin, why_no_hosts
from lab.scenario import Scenario
from lab.setup import ensure_lab

TABLE = LAB / "scenarios.yaml"
RECORDINGS = LAB.parent / "tests/recordings"


def load_scenarios(table: Path = TABLE) -> dict[str, Scenario]:
    scenarios = {name: Scenario(name, **fields) for name, fields in yaml.safe_load(table.read_text()).items()}
    if unknown := {fault for scenario in scenarios.values() for fault in scenario.faults} - set(FAULTS):
        raise LabError(f"{table} names unknown faults: {', '.join(sorted(unknown))}")
    return scenarios


def record(scenario: Scenario, into: Path) -> None:
    """An earlier recording is replaced only by a good one. The logs of a bad one are left in a temporary folder."""
    python = ensure_lab(scenario.torch)
    draft = Path(tempfile.mkdtemp(prefix=f"{scenario.name}-"))
    case = make_case(scenario, run_on_standin(scenario, python, draft / "logs"))
    refuse_local_names(draft / "logs", python.parent)
    folder = into / scenario.name
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    shutil.move(draft / "logs", folder)
    (folder / "case.json").write_text(format_case(case))
    draft.rmdir()


def relabel(scenario: Scenario, into: Path) -> None:
    path = into / scenario.name / "case.json"
    old = json.loads(path.read_text())
    path.write_text(format_case(make_case(scenario, Truth(old["hosts"], old["groups"]))))


def refuse_local_names(logs: Path, lab: Path) -> None:
    local = [f"{lab}/", f"{Path.home()}/", f"{LAB.parent}/", f" {socket.gethostname()}\n"]
    for path in logs.iterdir():
        if found := [name.strip() for name in local if name.encode() in path.read_bytes()]:
            raise LabError(f"{path} names {found[0]}, which belongs to this machine")


def attempt(scenario: Scenario, args: argparse.Namespace) -> bool:
    try:
        (relabel if args.relabel else record)(scenario, args.into)
    except (LabError, FileNotFoundError) as error:
        print(error, file=sys.stderr)
        return False
    print(args.into / scenario.name, flush=True)
    return True


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m lab.record", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="default: all that have no recording yet")
    parser.add_argument("--table", type=Path, default=TABLE, help="another file of scenarios")
    parser.add_argument("--into", type=Path, default=RECORDINGS, help="default: tests/recordings")
    parser.add_argument("--jobs", type=int, default=4, help="how many run at once; they mostly wait")
    parser.add_argument("--relabel", action="store_true", help="keep the logs, and only write case.json again")
    return parser.parse_args()


def choose(args: argparse.Namespace) -> list[Scenario]:
    table = load_scenarios(args.table)
    if unknown := [name for name in args.names if name not in table]:
        raise LabError(f"{args.table} has no scenario {unknown[0]}")
    names = args.names or [name for name in table if (args.into / name / "case.json").exists() == args.relabel]
    return [table[name] for name in names]


def prepare(scenarios: list[Scenario]) -> None:
    if reason := why_no_hosts():
        raise LabError(reason)
    for version in {scenario.torch for scenario in scenarios}:
        ensure_lab(version)


def main() -> None:
    args = arguments()
    try:
        scenarios = choose(args)
        if not args.relabel:
            prepare(scenarios)
    except LabError as error:
        sys.exit(str(error))
    with ThreadPoolExecutor(args.jobs) as pool:
        succeeded = list(pool.map(partial(attempt, args=args), scenarios))
    sys.exit(0 if all(succeeded) else 1)


if __name__ == "__main__":
    main()
