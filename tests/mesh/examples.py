"""From a seed to files and their truth."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from random import Random

from tests.mesh import dumps, torchrun, watchdog
from tests.mesh.execution import execute, waits
from tests.mesh.layout import Layout
from tests.mesh.program import Call, programs
from tests.mesh.scenario import SLEEPS, Scenario, draw

_CATEGORIES = dict.fromkeys(SLEEPS, ("straggler",)) | {
    "out-of-data": ("collective-mismatch", "straggler"),
    "endless-kernel": ("straggler", "collective-hang", "cuda-kernel", "gpu-hardware"),
}


@dataclass(frozen=True)
class Example:
    seed: int
    scenario: Scenario
    layout: Layout
    guilty: list[int]
    waits: list[list[Call]]
    """Each rank's oldest unfinished call in each group, the earliest first, whether or not it was printed."""
    files: dict[str, bytes]

    def write(self, folder):
        """Write `logs/` and `case.json` into a folder, and return the path of the former."""
        logs = Path(folder, "logs")
        logs.mkdir(parents=True)
        for name, content in self.files.items():
            (logs / name).write_bytes(content)
        Path(folder, "case.json").write_text(json.dumps(self.truth(), indent=1))
        return logs

    def truth(self):
        """In the form of the recordings' `case.json`. Siblings that share a name are one entry of `groups`."""
        scenario, groups = self.scenario, {}
        for group in self.layout.groups:
            if (label := scenario.era.label(group)) is not None:
                groups[label] = sorted({*groups.get(label, ()), *group.members})
        can_be_named = scenario.fault in SLEEPS and scenario.loss == "none"
        category = _CATEGORIES.get(scenario.fault, ("collective-mismatch",))
        return {
            "source": f"synthetic, from seed {self.seed} of tests/mesh",
            "labels": "by construction",
            "category": category if can_be_named else sorted({*category, "collective-hang"}),
            "culprit_ranks": self.guilty if can_be_named else None,
            "suspect_ranks": self.guilty,
            "hosts": {host.name: [*host.ranks] for host in self.layout.hosts},
            "groups": groups,
            "scenario": asdict(scenario),
            "waits": {
                rank: [
                    f"{call.op} {scenario.era.seq(call)} in {call.group.name} {[*call.group.members]}" for call in calls
                ]
                for rank, calls in enumerate(self.waits)
            },
        }


def example(seed, **fixed):
    """The same arguments give the same bytes. `fixed` overrides fields of Scenario."""
    random = Random(seed)
    scenario = draw(random, **fixed)
    layout = Layout(scenario, random)
    calls, guilty = programs(scenario, layout, random)
    execute(scenario, calls, random)
    outputs = watchdog.outputs(scenario, layout, calls, random)
    launchers = torchrun.launchers(scenario, layout, outputs, random)
    files = _logs(scenario, launchers, outputs)
    if scenario.loss == "files":
        files = _damage(files, random)
    for launcher in launchers:
        for rank in launcher.host.ranks:
            is_lost = scenario.loss == "files" and random.random() < 0.2
            if outputs[rank].dumps < launcher.end_of(rank) and not is_lost:
                files[f"trace_{rank}"] = dumps.dump(scenario, rank, calls[rank], launcher.host.clock)
    return Example(seed, scenario, layout, guilty, [waits(own) for own in calls], files)


def _logs(scenario, launchers, outputs):
    by_host = {f"train-{launcher.host.name}.log": [*_host_lines(launcher, outputs)] for launcher in launchers}
    if scenario.merged:
        everything = [line for lines in by_host.values() for line in lines]
        by_host = {"slurm-7301.out": [*everything, *torchrun.srun_lines(scenario, launchers)]}
    return {name: "".join(f"{text}\n" for _, text in sorted(lines)).encode() for name, lines in by_host.items()}


def _host_lines(launcher, outputs):
    yield from launcher.lines()
    for rank in launcher.host.ranks:
        output, end = outputs[rank], launcher.end_of(rank)
        yield from (line for line in output.lines if line[0] < end)
        if output.last_words and output.aborts == end:
            yield end, output.last_words


def _damage(logs, random):
    """Lose some hosts' files, and keep only the start or the end of others. One that holds a timeout stays."""
    kept = random.choice([name for name, content in logs.items() if b"Watchdog caught" in content])
    damaged = {}
    for name, content in logs.items():
        lines = content.splitlines(keepends=True)
        cut = random.randint(0, len(lines))
        left = b"".join(random.choice((lines, lines, lines[:cut], lines[cut:], [])))
        if name == kept and b"Watchdog caught" not in left:
            left = max(b"".join(lines[:cut]), b"".join(lines[cut:]), key=lambda part: part.count(b"Watchdog caught"))
        if left:
            damaged[name] = left
    return damaged
