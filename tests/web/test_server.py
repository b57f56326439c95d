"""The API and the limits of a real server."""

import gzip
import socket
from concurrent.futures import ThreadPoolExecutor

import httpx

from postmortem import analyze
from tests.nccl_job import OUT_OF_MEMORY, traceback, write
from tests.web.serving import OOM, post, serving


def test_api_gives_the_command_lines_json(url, tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"pasted.txt": OOM}))
    answer = post(url, content=OOM, headers={"content-type": "application/x-www-form-urlencoded"})
    assert answer.json() == analyze("pasted.txt").model_dump(mode="json")


def test_file_names_cannot_leave_the_folder_or_collide(url, scratch):
    files = [("files", (name, gzip.compress(OOM.encode()))) for name in ("../../escape.log", "a/escape.log", "..")]
    assert sorted(post(url, files=files).json()["job"]["files"]) == ["2/escape.log", "escape.log", "upload"]
    assert [path for path in scratch.rglob("*") if path.is_file()] == []


def test_path_in_a_request_is_only_text(url, tmp_path):
    write(tmp_path, {"job.log": OOM})
    assert post(url, content=str(tmp_path / "job.log")).json()["verdict"]["category"] == "none"


def test_fifty_pastes_at_once(url):
    with ThreadPoolExecutor(50) as pool:
        answers = pool.map(lambda rank: post(url, content=traceback(OUT_OF_MEMORY, rank)).json(), range(50))
    assert [answer["verdict"]["culprit_ranks"] for answer in answers] == [[rank] for rank in range(50)]


def test_slow_analysis_stalls_no_other(url):
    endless = gzip.compress(b"step 1 loss 2.31 tokens/s 48211\n" * 10**6) * 300
    with ThreadPoolExecutor(1) as pool:
        slow = pool.submit(post, url, content=endless)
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
