"""Tell logs from the other things that lie in a run's folder, by name and by first bytes."""

import re
from enum import Enum
from pathlib import PurePath

IMAGE = "an image; if it shows a log, paste the text"
OWN_REPORT = "postmortem's own report"
_SUFFIXES = {
    "checkpoint": ".pt .pth .ckpt .safetensors .distcp .bin .onnx .gguf .h5 .msgpack .metadata",
    "data file": ".npy .npz .arrow .parquet .tfrecord .idx .mdb .db .sqlite .wandb .pdf .wav .mp4",
    IMAGE: ".png .jpg .jpeg .gif .webp .bmp .tif .tiff .heic .avif",
}
_SOURCE_SUFFIXES = ".py .pyc .so .sh .sbatch .yaml .yml .toml .cfg .ini .cpp .cu .h .patch .diff .html"
SKIPPED_SUFFIXES = {suffix: kind for kind, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}
_TOKENISER_FILES = {"vocab.txt", "merges.txt"}

_OWN_REPORT = re.compile(
    rb'\s*(?:\{\s*"schema_version"(?:.*"verdict"|.{0,2000}"last_checkpoint".*"files")'
    rb"|(?:<!DOCTYPE html>\s*)?<!-- postmortem report|cause\[[\w-]+\]: "
    rb'|"""A hang in torch\.distributed: |[^\n]+\n[\w-]+, \w+ confidence, action: )',
    re.S,
)
_IMAGE_OPENING = re.compile(
    rb"\x89PNG\r\n|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|II\*\0|MM\0\*|.{4}ftyp(?:heic|avif)", re.S
)
_PICKLED_CONTAINER = re.compile(rb"\x80[\x02-\x05](?:\x95.{8})?[}\]]", re.S)
_DUMP_KEY = re.compile(rb"pg_config|pg_status|profiling_name|record_id|collective_seq_id|nccl_comm_state|frames")
_CONTROL_BYTES = bytes({*range(32)} - {*b"\a\b\t\n\v\f\r\x1b"})


class Document(Enum):
    """A file that is read whole, and not as lines."""

    SNAPSHOT = "a snapshot"
    PY_SPY = "a dump of py-spy"
    RAS = "a report of NCCL's RAS"
    PODS = "kubectl's JSON"
    FLIGHT_RECORDER = "a Flight Recorder dump"


_JSON_OPENINGS = {
    Document.SNAPSHOT: re.compile(rb'\s*\{\s*"postmortem_snapshot"'),
    Document.PY_SPY: re.compile(rb'\s*\[\s*\{(?=.{0,400}"thread_id")(?=.{0,2000}"frames")', re.S),
    Document.RAS: re.compile(rb'\s*\{(?=.{0,400}"nccl_version")(?=.{0,400}"communicators(?:_count)?")', re.S),
    # If other text follows, it is a paste, and is read as lines.
    Document.PODS: re.compile(
        rb'(?:\s*\[)?\s*\{\s*"(?:apiVersion|kind|items|metadata)"(?!.*\n\}\s*[^\s{])'
        rb'(?=.*(?:"Pod(?:List)?"|"containerStatuses"|"involvedObject"))',
        re.S,
    ),
    Document.FLIGHT_RECORDER: re.compile(rb'\s*\{.*"(?:pg_config|pg_status|profiling_name)"\s*:', re.S),
}


def skip_reason(name: str, *, named: bool) -> str | None:
    """Why a file of this name is not worth opening. A text file that the user `named` always is."""
    suffix = PurePath(name).suffix.lower()
    if ".postmortem." in name:
        return OWN_REPORT
    if ".tfevents." in name:
        return "TensorBoard file"
    if not named and (suffix in _SOURCE_SUFFIXES.split() or name in _TOKENISER_FILES):
        return "code or configuration"
    return SKIPPED_SUFFIXES.get(suffix)


def document_kind(head: bytes) -> Document | None:
    if _PICKLED_CONTAINER.match(head):
        return Document.FLIGHT_RECORDER if _DUMP_KEY.search(head) else None
    return next((kind for kind, opening in _JSON_OPENINGS.items() if opening.match(head)), None)


def not_a_log(head: bytes, *, goes_on: bool) -> str | None:
    """Why a file that starts with these bytes is no log."""
    if not (goes_on or head.strip()):
        return "empty file"
    if _IMAGE_OPENING.match(head):
        return IMAGE
    # Nodes that share one output file leave holes of NUL bytes in it, so those say nothing.
    sample = head.replace(b"\0", b"")[:8192]
    if len(sample) - len(sample.translate(None, _CONTROL_BYTES)) > len(sample) // 20:
        return "binary file"
    if _OWN_REPORT.match(sample):
        return OWN_REPORT
    return None
