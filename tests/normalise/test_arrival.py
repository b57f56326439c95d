"""The same log gives the same verdict however it arrives."""

import bz2
import gzip
import io
import json
import lzma
import re
import tarfile
import textwrap
import zipfile

import pytest
import zstandard

from postmortem import analyze
from tests.nccl_job import OUT_OF_MEMORY, timeout_line, traceback

STEPS = "".join(f"step {step} loss 2.{step}\n" for step in range(1, 4))
LOGS = {
    "out-of-memory": (f"{STEPS}{traceback(OUT_OF_MEMORY, 2)}\n{timeout_line(0, 808)}\n{timeout_line(1, 808)}\n", "gpu-out-of-memory", [2]),
    "straggler": (STEPS + "".join(timeout_line(rank, 808) + "\n" for rank in (0, 1, 3)), "straggling-rank", [2]),
    "unknown-exception": (STEPS + traceback("KeyError: 'labels'") + "\n", "uncaught-exception", []),
}  # fmt: skip
NOISE = "".join(f"step {step} loss 2.31 lr 0.0003 tokens/s 48211 memory 61.2 GiB\n" for step in range(40_000))
CHATTER = "uploading artefacts to the run's bucket, please wait\n" * 60_000


def each_line(change):
    return lambda text: "".join(change(n, line) + "\n" for n, line in enumerate(text.splitlines()))


def stamp(n):
    return f"2026-05-04T09:{22 + n // 60}:{n % 60:02}.{n:03}Z"


def tarred(text):
    with tarfile.open(fileobj=(buffer := io.BytesIO()), mode="w:gz") as archive:
        for name, data in (("run/model.pt", b"\x80\x02"), ("run/job.log.gz", gzip.compress(text.encode()))):
            info = tarfile.TarInfo(name)
            info.size = len(data)
            archive.addfile(info, io.BytesIO(data))
    return buffer.getvalue()


def zipped(text):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("run/job.log", text)
    return buffer.getvalue()


WAYS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-without-bom": lambda text: text.encode("utf-16-le"),
    "latin-1": lambda text: f"données prêtes\n{text}".encode("latin-1"),
    "nul-hole": lambda text: "\0" * 200_000 + text,
    "colour": each_line(lambda n, line: f"\x1b[31m{line[:30]}\x1b[1;32m{line[30:]}\x1b[0m"),
    "gz": lambda text: gzip.compress(text.encode()),
    "bz2": lambda text: bz2.compress(text.encode()),
    "xz": lambda text: lzma.compress(text.encode()),
    "zst": lambda text: zstandard.compress(text.encode()),
    "tar": tarred,
    "zip": zipped,
    "srun-and-tee": each_line(lambda n, line: f"  0: [default{line[5] if line.startswith('[rank') else 0}]:{line}" if "rank" in line else line),
    "mpirun": each_line(lambda n, line: f"[1,{line[5]}]<stderr>:{line}" if "rank" in line else line),
    "pdsh": each_line(lambda n, line: f"worker-a: {line}"),
    "ray": each_line(lambda n, line: f"\x1b[36m(RayTrainWorker pid=47{line[5]}, ip=192.0.2.7)\x1b[0m {line}" if "rank" in line else line),
    "sagemaker": each_line(lambda n, line: f"algo-1-x7k2p  | {line}"),
    "kubectl": each_line(lambda n, line: f"[pod/train-worker-1/pytorch] {stamp(n)} {line}"),
    "cloudwatch": each_line(lambda n, line: f"{stamp(n)} train/algo-1-1714813950 {line}"),
    "cloudwatch-export": each_line(lambda n, line: f"{1777886550000 + n}\t{line}"),
    "unknown-prefix": each_line(lambda n, line: f"<job:{stamp(n)}|seq {n}> {line}"),
    "docker-json": each_line(lambda n, line: json.dumps({"log": line + "\n", "stream": "stderr", "time": stamp(n)})),
    "newest-first": lambda text: "\n".join(f"{stamp(n)} {line}" for n, line in reversed(list(enumerate(text.splitlines())))),
    "glued-to-a-bar": lambda text: text.replace(STEPS, STEPS + "\r 2%|  | 2/99 [00:08<12:49,  8.74s/it]\r 3%|  | 3/99 [00:12<12:41,  8.74s/it]"),
    "wrapped": each_line(lambda n, line: "\n".join(line[start : start + 100] for start in range(0, len(line), 100))),
    "wrapped-at-words": each_line(lambda n, line: " \n".join(textwrap.wrap(line, 125))),
    "start-cut": lambda text: text[len(STEPS) - 9 :],
    "end-cut": lambda text: text.rstrip("\n")[:-3],
    "megabytes-before": lambda text: NOISE + text,
    "megabytes-after": lambda text: text + CHATTER,
    "megabytes-around": lambda text: NOISE + text + CHATTER,
    "prose-and-fence": lambda text: f"Hi all, my job dies (any idea?):\n\n```python\n{text}```\n\nThanks!",
    "quoted": each_line(lambda n, line: f"> {line}"),
    "indented": lambda text: textwrap.indent(text, "    "),
    "curly-quotes": lambda text: re.sub(r'"([^"]*)"', r"“\1”", text),
    "lost-indentation": each_line(lambda n, line: " ".join(line.split())),
    "blank-lines": lambda text: text.replace("\n", "\n\n"),
}  # fmt: skip


def verdict_of(content, folder):
    path = folder / "job.log"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return analyze(path).verdict


@pytest.mark.parametrize("log", LOGS)
@pytest.mark.parametrize("way", WAYS)
def test_same_verdict(way, log, tmp_path):
    text, cause, ranks = LOGS[log]
    verdict = verdict_of(WAYS[way](text), tmp_path)
    assert (verdict.cause, verdict.culprit_ranks) == (cause, ranks)
    assert verdict.site == (None if log == "straggler" else "train.py:97 (main)")


RICH = """\
╭──────────── Traceback (most recent call last) ────────────╮
│ /app/experiments/a/very/long/path/to/the/sources/train.py │
│ :97 in main                                               │
│                                                           │
│    96 │   for batch in loader:                            │
│ ❱  97 │   │   loss = model(batch).loss                    │
╰───────────────────────────────────────────────────────────╯
KeyError: 'labels'
"""
JUPYTER = """\
---------------------------------------------------------------------------
KeyError                                  Traceback (most recent call last)
Cell In[3], line 1
----> 1 main()

File /app/train.py:97, in main(config)
     96 for batch in loader:
---> 97     loss = model(batch).loss

KeyError: 'labels'
"""
SHAPES = {
    "rich": RICH,
    "jupyter": JUPYTER,
    "old-jupyter": JUPYTER.replace("File /app/train.py:97, in main", "/app/train.py in main"),
    "one-line": "run failed: " + json.dumps(traceback("KeyError: 'labels'")),
    "error-json": json.dumps({"message": {"message": "KeyError", "extraInfo": {"py_callstack": traceback("KeyError: 'labels'")}}}),
    "spliced": traceback("KeyErrorKeyError: : 'labels'"),
    "name-and-message-apart": traceback("KeyError  File \"/app/train.py\", line 97, in main\n: 'labels'"),
    "bold": traceback("**KeyError: 'labels'**"),
}  # fmt: skip


@pytest.mark.parametrize("shape", SHAPES)
def test_traceback_in_another_shape(shape, tmp_path):
    verdict = verdict_of(SHAPES[shape], tmp_path)
    assert verdict.cause == "uncaught-exception"
    assert re.search(r"train\.py(:97)? \(main\) with KeyError: 'labels'", verdict.summary)


@pytest.mark.parametrize("way", ["crlf", "nul-hole", "glued-to-a-bar", "megabytes-around", "newest-first", "wrapped"])
def test_citation_counts_lines_as_grep_does(way, tmp_path):
    content = WAYS[way](LOGS["out-of-memory"][0])
    citation = verdict_of(content, tmp_path).evidence[0]
    assert "CUDA out of memory" in content.split("\n")[citation.line - 1]


def test_lines_of_equal_length_are_no_wrap_before_an_exception(tmp_path):
    error = "ValueError: the tokenizer has 32000 entries, but the model's embedding has 32128"
    frame = '  File "/app/train.py", line 140, in <module>'
    frame = frame.replace("app", "a" * (3 + len(error) - len(frame)))
    assert error in verdict_of(f"Traceback (most recent call last):\n{frame}\n{error}\n", tmp_path).summary
