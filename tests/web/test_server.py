"""The API and the limits of a real server."""

import socket
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from postmortem import analyze
from tests.nccl_job import OUT_OF_MEMORY, traceback, write
from tests.web.serving import OOM, endless_log, post, serving, three_jobs


def test_api_gives_the_command_lines_json(url, tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"pasted.txt": OOM}))
    answer = post(url, content=OOM, headers={"content-type": "application/x-www-form-urlencoded"})
    assert answer.json() == analyze("pasted.txt").model_dump(mode="json")


@pytest.mark.parametrize(
    ("sent", "cited"),
    [
        (["run/attempt_0/0/a.log"], ["run/attempt_0/0/a.log"]),
        (["../../escape.log", "/etc/a.log", "..", "x/./../b.log"], ["escape.log", "etc/a.log", "upload", "x/b.log"]),
        (["-"], ["upload"]),
        (["a.log", "a.log", "a.log"], ["(b) a.log", "(c) a.log", "a.log"]),
        (["x", "x/a.log"], ["(b) x/a.log", "x"]),
        (["x/a.log", "x"], ["(b) x", "x/a.log"]),
        (["é" * 300 + ".log"], ["é" * 98 + ".log"]),
        (["d/" * 1500 + "a.log"], ["d/" * 31 + "a.log"]),
    ],
    ids=["kept", "escapes", "dash", "namesakes", "file-then-folder", "folder-then-file", "long", "deep"],
)
def test_paths_are_kept_but_cannot_leave_the_folder_or_collide(sent, cited, url, scratch):
    files = [("files", (name, traceback(OUT_OF_MEMORY, rank))) for rank, name in enumerate(sent)]
    assert sorted(post(url, files=files).json()["job"]["files"]) == cited
    assert [path for path in scratch.rglob("*") if path.is_file()] == []


def test_file_sent_twice_counts_once(url):
    assert post(url, files=[("files", ("a.log", OOM))] * 2).json()["job"]["files"] == ["a.log"]


@pytest.mark.parametrize("modified", ["1", "1,soon", "1,nan", "1,1e300"])
def test_bad_times_are_refused_by_name(modified, url):
    answer = post(url, files=[("files", (name, OOM)) for name in "ab"], data={"modified": modified})
    assert (answer.status_code, "`modified`" in answer.json()["error"]) == (400, True)


def test_api_takes_a_job(url):
    files = [("files", (name, "\n".join(lines))) for name, lines in three_jobs().items()]
    chosen = [post(url, files=files, params={"job": job}).json()["job"]["id"] for job in ("", "7301", "@2")]
    assert chosen == ["7303", "7301", "7302"]
    for job, known in (("9", "7303, 7302, 7301"), ("@4", "@1 to @3")):
        answer = post(url, files=files, params={"job": job})
        assert (answer.status_code, known in answer.json()["error"]) == (422, True)


def test_api_takes_a_job_as_a_redacted_report_names_it(url):
    files = [
        ("files", (f"run{n}-gpu01.log", f"gpu01:{n}7:{n}7 [0] NCCL INFO Bootstrap\n{traceback(error, 5)}"))
        for n, error in enumerate([OUT_OF_MEMORY, "KeyError: 'x'"])
    ]
    (other,) = post(url, files=files, params={"redact": True}).json()["other_jobs"]
    assert "gpu01" not in other["id"]
    assert post(url, files=files, params={"redact": True, "job": other["id"]}).json()["job"]["id"] == other["id"]


def test_api_compares_two_jobs(url):
    files = [("files", (name, "\n".join(lines))) for name, lines in three_jobs().items()]
    answer = post(url, files=files, params={"before": "7302", "job": "7301"}).json()
    assert {"what": "lr", "before": "0.2", "after": "0.1", "topic": "settings"} in answer["differences"]
    assert "same job" in post(url, files=files, params={"before": "7303"}).json()["error"]


def test_screenshot_as_the_body_gets_paste_the_text(url):
    answer = post(url, content=b"\xff\xd8\xff\xe0\0\x10JFIF\0" + bytes(range(256)))
    assert (answer.status_code, "paste the text" in answer.json()["error"]) == (422, True)


def test_path_in_a_request_is_only_text(url, tmp_path):
    write(tmp_path, {"job.log": OOM})
    assert post(url, content=str(tmp_path / "job.log")).json()["verdict"]["category"] == "none"


def test_fifty_pastes_at_once(url):
    with ThreadPoolExecutor(50) as pool:
        answers = pool.map(lambda rank: post(url, content=traceback(OUT_OF_MEMORY, rank)).json(), range(50))
    assert [answer["verdict"]["culprit_ranks"] for answer in answers] == [[rank] for rank in range(50)]


def test_slow_analysis_stalls_no_other(url):
    with ThreadPoolExecutor(1) as pool:
        slow = pool.submit(post, url, content=endless_log())
        assert [post(url, content=OOM).status_code for _ in range(3)] == [200] * 3
        assert not slow.done()


def test_limits(tmp_path):
    with serving(tmp_path, "--max-megabytes", "1", "--max-waiting", "1") as url:
        address = "127.0.0.1", httpx.URL(url).port
        head = "POST /api/analyze HTTP/1.1\r\nHost: x\r\nExpect: 100-continue\r\nContent-Length: {}\r\n\r\n"
        with socket.create_connection(address) as client:
            client.sendall(head.format(10**12).encode())
            assert b"413" in client.recv(100)
        assert post(url, content=iter([b"x" * 600_000] * 2)).status_code == 413
        assert post(url, content=b"").status_code == 422
        with socket.create_connection(address) as client:
            client.sendall(head.format(10).encode())
            assert b"100 Continue" in client.recv(100)
            busy = post(url, content=OOM)
        assert (busy.status_code, "busy" in busy.json()["error"]) == (503, True)
