"""Save one job's statuses, events and logs in a folder, which `analyze` reads like any other."""

import json
import re
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from postmortem.kubernetes.kubectl import EACH_CALL, Kubectl
from postmortem.kubernetes.runs import Run, by_attempt
from postmortem.model.listing import JOB_LABELS, Listed, merge, read_name
from postmortem.parse.pod_json import read_pods
from postmortem.util.errors import PostmortemError

_JOB = re.compile(r"(?:([a-z0-9][a-z0-9-]*)/)?([a-z0-9][a-z0-9.-]*)")
_AT_ONCE = 16
_LOG_IS_GONE = b"unable to retrieve container logs"
"""The kubelet sends these words in place of a log that it no longer has."""


class Collected(NamedTuple):
    folder: Path
    missing: dict[str, str]
    """What could not be fetched, and why."""


def collect(job: str, folder: Path | None = None, each_call: float = EACH_CALL) -> Collected:
    """Save the job's files in `folder`, or in a temporary folder that is kept.

    `job` is NAMESPACE/NAME, or a NAME in the namespace of the current context.
    """
    if not (parts := _JOB.fullmatch(job)):
        raise PostmortemError(f"--kube takes NAMESPACE/NAME, such as ml/train, and not {job!r}")
    namespace, name = parts.groups()
    kubectl = Kubectl(namespace, each_call)
    try:
        folder = _prepare(folder, name)
        try:
            return Collected(folder, _collect(kubectl, job, name, folder))
        finally:
            with suppress(OSError):
                folder.rmdir()  # if nothing was saved
    except OSError as error:
        raise PostmortemError(f"cannot collect {job}: {error.filename or folder}: {error.strerror}") from error


def _prepare(folder: Path | None, name: str) -> Path:
    """An empty folder. A new one is private, since a pod's variables may hold secrets."""
    if folder is None:
        return Path(tempfile.mkdtemp(prefix=f"postmortem-{name}-"))
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if any(folder.iterdir()):
        raise PostmortemError(f"{folder} is not empty, and its files would be taken for this job's")
    return folder


def _collect(kubectl: Kubectl, job: str, name: str, folder: Path) -> dict[str, str]:
    try:
        pods = _save_pods(kubectl, name, folder / "pods.json")
    except PostmortemError as error:
        raise PostmortemError(f"cannot list the pods of {job}: {error}") from error
    missing = {}
    try:
        _save_events(kubectl, name, {pod.name for pod in pods}, folder / "events.json")
    except PostmortemError as error:
        missing["the pods' events"] = str(error)
    if not any(folder.iterdir()):
        raise PostmortemError(
            f"no PyTorchJob, TrainJob, JobSet or Job {job} has pods. If it has failed, they may have been deleted: "
            "`restartPolicy: Never` keeps them"
        )
    runs = [(run, folder / f"attempt_{number}") for number, each in enumerate(by_attempt(pods)) for run in each]
    with ThreadPoolExecutor(_AT_ONCE) as threads:
        for trouble in threads.map(lambda pair: _save_log(kubectl, *pair), runs):
            missing |= trouble
    return missing


def _save_pods(kubectl: Kubectl, name: str, path: Path) -> list[Listed]:
    """The job's pods, which are also saved. They are found by label, so the job's own object need not be readable."""
    pods: list[Listed] = []
    try:
        for label in JOB_LABELS:
            kubectl.save(path, "get", "pods", f"--selector={label}={name}", "--output=json")
            if pods := merge(read_pods(path.name, path.read_bytes())):
                break
    finally:
        if not pods:
            path.unlink(missing_ok=True)
    return pods


def _save_events(kubectl: Kubectl, name: str, pods: set[str], path: Path) -> None:
    """Save the events of this job's pods. They are all that is left of a pod that was preempted."""
    try:
        kubectl.save(path, "get", "events", "--field-selector=involvedObject.kind=Pod", "--output=json")
        listing = json.loads(path.read_bytes())
    except ValueError as error:
        raise PostmortemError("kubectl printed no JSON") from error
    finally:
        path.unlink(missing_ok=True)
    jobs = {name, *(read_name(pod).job for pod in pods)}
    about = ((item, item["involvedObject"].get("name", "")) for item in listing["items"])
    if items := [item for item, pod in about if pod in pods or read_name(pod).job in jobs]:
        path.write_text(json.dumps(listing | {"items": items}, indent=4))


def _save_log(kubectl: Kubectl, run: Run, folder: Path) -> dict[str, str]:
    """Save a log, or the termination message if the log is gone. Returns what is missing, and why."""
    folder.mkdir(exist_ok=True)
    path, trouble = folder / f"{run.pod.name}.log", None
    path.touch()
    try:
        previous = ["--previous"] if run.is_previous else []
        kubectl.save(path, "logs", f"pod/{run.pod.name}", f"--container={run.container}", "--timestamps", *previous)
    except PostmortemError as error:
        trouble = str(error)
    with path.open("rb") as log:
        head = log.read(len(_LOG_IS_GONE))
    if head == _LOG_IS_GONE:
        trouble = "its node no longer has it"
    if head in (b"", _LOG_IS_GONE):
        path.write_text(run.state.tail, errors="replace")
        if not run.state.tail:
            path.unlink()
    return {f"the {'previous ' * run.is_previous}log of pod {run.pod.name}": trouble} if trouble else {}
