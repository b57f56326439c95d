import pytest

from postmortem import analyze, analyze_text
from tests.nccl_job import Job, traceback, write

SECRET = "Zq7" * 12


@pytest.mark.parametrize(
    "leak",
    [
        f"hf_{SECRET}", f"sk-{SECRET}", f"WANDB_API_KEY={SECRET}", f"'token': '{SECRET}'", f"'--hf_token', '{SECRET}'",
        f"--api-key {SECRET}", f"Authorization: Bearer {SECRET}", f"https://me:{SECRET}@example.org/repo.git",
        f"https://example.org/a?X-Amz-Signature={SECRET}&b=1", f"AWS_SECRET_ACCESS_KEY: {SECRET}",
        "x " * 80 + f" hf_{SECRET}",
    ],
)  # fmt: skip
def test_secrets_are_masked_in_every_report(leak):
    report = analyze_text(traceback(f"ValueError: refused {leak}")).model_dump_json()
    assert SECRET[:6] not in report
    assert "[masked]" in report


def test_words_about_tokens_are_no_secrets():
    error = "ValueError: eos_token='<|endoftext|>' and max_tokens=131072, unexpected token: 'weights'"
    assert analyze_text(traceback(error)).verdict.evidence[0].text == error


def test_redaction_is_complete_and_consistent(tmp_path):
    error = "OSError: /home/jdoe/x and /scratch/jdoe/y at 198.51.100.7, 2001:db8::17, 198.51.100.7 (jdoe@example.org)"
    files = Job("straggler").by_host()
    files["train-7301-gpu02.log"].insert(-9, traceback(error, 5))
    report = analyze(write(tmp_path, files), redact=True)
    text = report.model_dump_json()
    assert [
        name for name in ("jdoe", "gpu01", "gpu02", "198.51.100.7", "2001:db8", "example.org") if name in text
    ] == []
    assert "/home/user-1/x and /scratch/user-1/y at address-1, address-2, address-1" in text
    assert report.verdict.culprit_hosts == ["host-2"]
    assert report.verdict.evidence[0].file.endswith("train-7301-host-2.log")


def test_host_name_from_a_log_reaches_no_command():
    line = "srun: error: Node failure on gpu7;reboot"
    assert not any("reboot" in step for step in analyze_text(line).verdict.steps)
