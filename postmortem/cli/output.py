"""`--output`: a file that is none of the inputs."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from postmortem import pipeline
from postmortem.read.files import STDIN, find_files, open_files
from postmortem.read.kinds import OWN_REPORT, not_a_log
from postmortem.read.sources import Coverage, Packed
from postmortem.util.errors import PostmortemError


def check_report_output(output: Path, inputs: Iterable[pipeline.Path]) -> None:
    """An earlier report may be replaced wherever it lies, since it is never read."""
    if output.is_file() and not _is_report(output):
        _refuse_an_input(output, inputs)


def check_extract_output(output: Path, inputs: Sequence[pipeline.Path]) -> None:
    """An earlier extract may be replaced, unless it is itself named as an input."""
    if output.is_file():
        is_extract = isinstance(next(open_files([str(output)], Coverage()), None), Packed)
        _refuse_an_input(output, [path for path in inputs if not (is_extract and Path(path).is_dir())])
    # An extract is renamed into its place, which would replace a device, or a link such as /dev/stdout.
    if output.is_symlink() or (output.exists() and not output.is_file()):
        raise PostmortemError(f"cannot write {output}: not a regular file")


def write_output(output: Path, text: str) -> None:
    try:
        output.write_text(text, encoding="utf-8", errors="replace")
    except OSError as error:
        raise PostmortemError(f"cannot write {output}: {error.strerror}") from error


def _is_report(file: Path) -> bool:
    with suppress(OSError), file.open("rb") as stream:
        return not_a_log(stream.read(1 << 16), goes_on=True) == OWN_REPORT
    return False


def _refuse_an_input(output: Path, inputs: Iterable[pipeline.Path]) -> None:
    """By any name or link. A file that would be skipped, such as a checkpoint beside the logs, counts too."""
    coverage, target = Coverage(), output.stat()
    for name in [*find_files(inputs, coverage), *coverage.skipped]:
        with suppress(OSError):
            if os.path.samestat(os.fstat(0) if name == STDIN else Path(name).stat(), target):
                which = "stdin" if name == STDIN else f"the input {name}"
                raise PostmortemError(f"--output would overwrite {which}; choose another file")
