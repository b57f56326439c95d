"""What must hold for any job."""

import tempfile
from dataclasses import replace
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from postmortem import PostmortemError, analyze, analyze_text
from tests.nccl_job import Job, write

FAULTS = ["straggler", "cascade", "other-op", "other-size", "oom", "hang", "healthy"]
jobs = st.builds(Job, st.sampled_from(FAULTS), size=st.just(12), culprit=st.integers(0, 11))
randoms = st.randoms(use_true_random=True)


def verdict_of(files, order=sorted):
    with tempfile.TemporaryDirectory() as folder:
        verdict = analyze(order(list(write(Path(folder), files).iterdir()))).verdict
    return verdict.cause, verdict.culprit_ranks, verdict.culprit_hosts, verdict.confidence


@given(jobs, randoms)
def test_order_of_files_changes_nothing(job, random):
    assert verdict_of(job.by_rank(), lambda paths: random.sample(paths, len(paths))) == verdict_of(job.by_rank())


@given(jobs, randoms)
def test_interleaving_of_writers_changes_nothing(job, random):
    def interleave(writers):
        turns = [writer for writer in map(iter, writers) for _ in range(writer.__length_hint__())]
        return [next(writer) for writer in random.sample(turns, len(turns))]

    assert verdict_of(job.by_host(interleave)) == verdict_of(job.by_host())


@given(jobs, st.dictionaries(st.integers(0, 2), st.integers(-9, 9)))
def test_skewed_clocks_change_nothing(job, skews):
    assert verdict_of(replace(job, skews=skews).by_host()) == verdict_of(job.by_host())


@settings(max_examples=60)
@given(jobs, st.sets(st.integers(0, 11), min_size=1, max_size=5))
def test_missing_log_never_convicts_the_innocent(job, lost):
    files = {name: lines for name, lines in job.by_rank().items() if name not in {f"rank{r}.log" for r in lost}}
    _, ranks, _, confidence = verdict_of(files)
    guilty = set() if job.fault in ("hang", "healthy") else {job.culprit}
    assert confidence != "high" or set(ranks) <= guilty


@settings(max_examples=100)
@given(jobs, randoms)
def test_garbled_log_still_gets_a_report(job, random):
    text = "\n".join(line for lines in job.by_host().values() for line in lines)
    for _ in range(40):
        start, other = random.randrange(len(text)), random.randrange(len(text))
        patch = random.choice([text[other : other + 60], "", "\r", "\0", "9" * 30, "\x1b[", "│", "\n"])
        text = text[:start] + patch + text[start + random.randrange(80) :]
    try:
        evidence = analyze_text(text).verdict.evidence
    except PostmortemError as error:
        assert "binary" in str(error)
    else:
        assert all(1 <= citation.line <= text.count("\n") + 1 for citation in evidence)
