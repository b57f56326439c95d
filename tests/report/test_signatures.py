"""One failure has one signature, in every run and in every release."""

import pytest

from postmortem import analyze_text
from postmortem.knowledge.load import BUNDLED

FRAMES = 'Traceback (most recent call last):\n  File "/app/train.py", line 9, in main\n    step()\n'
LIBRARY = FRAMES.replace("/app/train.py", "/env/lib/python3.11/site-packages/torch/nn/modules/module.py")
UNKNOWN = {"unknown-error": "step 1 loss 2.31\nERROR {}\n", "uncaught-exception": LIBRARY + "RuntimeError: {}\n"}


def signatures(cause, *logs):
    verdicts = [analyze_text(log).verdict for log in logs]
    assert {verdict.cause for verdict in verdicts} == {cause}
    return [verdict.signature for verdict in verdicts]


@pytest.mark.parametrize("cause", UNKNOWN)
def test_unrelated_unknown_errors_differ(cause):
    errors = ["the licence server refused us", "the simulator lost its mesh", "第3步许可证过期", "第3步网格丢失"]
    assert len(set(signatures(cause, *map(UNKNOWN[cause].format, errors)))) == len(errors)


@pytest.mark.parametrize("cause", UNKNOWN)
def test_unknown_error_keeps_its_signature_with_other_numbers_paths_ranks_and_hosts(cause):
    errors = [
        "rank 3 on gpu07 cannot stage 512 MiB of /data/run-1/a.bin at 0x7f3a (peer 10.0.0.7:443)",
        "rank 1024 on worker-b.cluster.local cannot stage 1.5 GiB of shards/b.bin at 0xbeef (peer gpu-a:29500)",
    ]
    one, other = signatures(cause, *map(UNKNOWN[cause].format, errors))
    assert one == other


def test_unknown_xids_differ_by_their_number_alone():
    log = (BUNDLED / "gpu-hardware/unknown-xid/fires.log").read_text()
    one, elsewhere, other = signatures("unknown-xid", log, log.replace("gpu1", "gpu2"), log.replace(" 213,", " 214,"))
    assert one == elsewhere != other


@pytest.mark.parametrize(
    ("log", "cause", "released"),
    [
        (FRAMES + "KeyError: 'labels'\n", "uncaught-exception", "f26f9f63"),
        (FRAMES + "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB\n", "gpu-out-of-memory", "dc8e70a6"),
        ("OSError: [Errno 28] No space left on device\n", "disk-full", "f70f1421"),
        ("ModuleNotFoundError: No module named 'apex'\n", "missing-module", "78504a1a"),
    ],
)  # fmt: skip
def test_signature_is_that_of_release_ad1ea71(log, cause, released):
    assert signatures(cause, log) == [released]
