"""Redaction: no name is left, and the diagnosis is as it was."""

import gzip
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from postmortem import analyze, analyze_text
from tests.nccl_job import Job, traceback, write
from tests.report.names import HOST, SHOW_A_HOST, SHOW_A_USER, USER
from tests.steps import steps, text


def redacted(error, before=""):
    return analyze_text(before + traceback(f"ValueError: {error}"), redact=True)


def quoted(error, before=""):
    return redacted(error, before).verdict.evidence[0].text.removeprefix("ValueError: ")


@pytest.mark.parametrize(
    ("name", "line"), [*((USER, line) for line in SHOW_A_USER), *((HOST, line) for line in SHOW_A_HOST)]
)
def test_name_is_learnt_in_one_line_and_replaced_in_all(name, line):
    assert name not in redacted(f"{line} and no run-{name}_3.yaml").model_dump_json()
    far_above = f"{line}\n" + "loading\n" * 50
    assert re.fullmatch(r"no run-(user|name|host)-\d_3.yaml", quoted(f"no run-{name}_3.yaml", far_above))


@pytest.mark.parametrize(
    ("plain", "expected"),
    [
        ("/home/jdoe/x and /scratch/jdoe/y", "/home/user-1/x and /scratch/user-1/y"),
        ("/home/jdoe/thesis/src/train.py of JDoe", "/home/user-1/dir-1/src/train.py of user-1"),
        ("/mnt/tank/jdoe/thesis/train.py", "/mnt/dir-1/train.py"),
        ("/mnt/u20417/checkpoint-500/a.pt", "/mnt/dir-1/checkpoint-500/a.pt"),
        ("/mnt/jane.doe and /data/adam", "/mnt/dir-1 and /data/dir-2"),
        ("/home/ubuntu/jdoe/checkpoint-500/model.pt", "/home/dir-1/checkpoint-500/model.pt"),
        (
            "/vol/jdoe/lib/python3.11/site-packages/peft/peft_model.py",
            "/dir-1/lib/python3.11/site-packages/peft/peft_model.py",
        ),
        ("PATH=/vol/jdoe/bin:/usr/bin -I/vol/mroe/include", "PATH=/dir-1/bin:/usr/bin -I/dir-2/include"),
        ("/home/max/a.py: max(x) over max_split_size_mb", "/home/user-1/a.py: max(x) over max_split_size_mb"),
        ("198.51.100.7, 2001:db8::17, [198.51.100.7]:80", "address-1, address-2, [address-1]:80"),
        ("::ffff:10.2.3.4 of cudnn version 9.1.0.70", "::ffff:address-1 of cudnn version 9.1.0.70"),
        ("ip-10-2-3-44.us-west-2.compute.internal, ip-10-2-3-45", "host-1, host-2"),
        ("http://mlflow.corp.example.org:5000/api", "http://host-1:5000/api"),
        ("s3://acme-models/jdoe/model.pt", "s3://host-1/dir-1/model.pt"),
        ("ssh://jdoe@forge/a.py", "ssh://user-1@host-1/a.py"),
        ("https://huggingface.co/jdoe/tiny/resolve/main", "https://huggingface.co/dir-1/tiny/resolve/main"),
        ("cannot reach login4.hpc.example.ac.uk", "cannot reach host-1"),
        ("ask jane.doe@example.org", "ask [e-mail]"),
        ("host=tux07: tux[07-09] and tux08-ib, x[0]", "host=host-1: host-[1-3] and host-2-ib, x[0]"),
        ("peer fe80::966d:ae03:a2:8cf0%ib1<4120> on ib1", "peer address-1%ib1<4120> on ib1"),
        ("root@192-0-2-165:~# ls", "root@host-1:~# ls"),
        ("D:\\Doe\\my thesis\\src\\a.py", "D:\\dir-1\\src\\a.py"),
        ("'\\\\\\\\filer\\\\jdoe\\\\a.png'", "'\\\\\\\\dir-1\\\\a.png'"),
        ("host=kedro.corp.example.de in kedro.run(x)", "host=host-1 in kedro.run(x)"),
        ("host=tux07 lost tux07-ib.hall3.example.no", "host=host-1 lost host-1"),
        ("User: arn:aws:iam::111122223333:user/jane.doe", "User: arn:aws:iam::name-1:user/user-1"),
        ("Using [0]eth0:fe80::a288:c2ff:fe3b:91d4%eth0<0>", "Using [0]eth0:address-1%eth0<0>"),
        ("host=juniper.local, which is juniper", "host=host-1, which is host-1"),
        ("host=c07 in c10::Error", "host=host-1 in c10::Error"),
    ],
)
def test_stand_ins(plain, expected):
    assert quoted(plain) == expected


@pytest.mark.parametrize(
    "words",
    [
        "cudnn 9.1.0.70, nvidia-curand-cu12==10.3.5.147 and libcudnn.so.9.1.0.70",
        "PyTorch was compiled against cuDNN (9, 1, 0), but found 8.9.2.26",
        "mAP@.5: 0.31 Acc@1: 71.2 pass@10 memcpy@GLIBC_2.14 q@k.transpose(1, 2)",
        "signature: forward(x)",
        "127.0.0.1:29500, 0.0.0.0, [::1]:80, tcp://localhost:23456, env://",
        "c10::add at 12:30:45 on 0000:3b:00.0",
        "self.net, scipy.io, ray.internal and args.local",
        "user: What is the capital of France",
        "host memory is full on node 3, node_rank=1, nodes=4, num_nodes: 16",
        "/dev/shm/nccl-AbC12d, /dev/nvidia0, /torch_41_52_0 and /usr/lib/x86_64-linux-gnu/libibverbs.so.1",
        "/pytorch/aten/src/ATen/native/cuda/Loss.cu:250: 48.2 it/s, 3/4 and/or outputs/exp3/last.ckpt",
        "see https://pytorch.org/docs/stable/elastic/errors.html and https://github.com/NVIDIA/nccl/issues",
        "git@github.com:pytorch/pytorch.git",
        "[--master-addr MASTER_ADDR] [--init-method file://PATH] [launch.py:335] [INFO] in /home/miniforge3/bin",
        "wait timeout after 600000ms, keys: /default_pg/0//cuda//0",
        "gated repo for url https://huggingface.co/meta-llama/Llama-3.1-8B",
        "Linux kernel 5.15.153.1-microsoft-standard-WSL2",
        "user = getpass.getuser(); TCPStore(host_name=master_addr, is_master=daemon, hostname=self._node.addr)",
        "While executing node add_12 of def visit(node: GuardManager): node = heapq.heappop(todo)",
        "std::array<16> and Tensor<128>",
    ],
)
def test_what_names_nobody_stays(words):
    assert quoted(words) == words


def test_hosts_are_replaced_in_fields_sentences_and_file_names_alike(tmp_path):
    report = analyze(write(tmp_path, Job("straggler").by_host()), redact=True)
    assert "gpu0" not in report.model_dump_json()
    assert report.verdict.culprit_hosts == ["host-2"]
    assert "Rank 5 (host-2, GPU 1)" in report.verdict.summary
    assert report.verdict.evidence[0].file.endswith(("train-7301-host-1.log", "train-7301-host-2.log"))


def test_number_in_a_hosts_place_leaves_the_ranks_alone():
    report = analyze_text("0.31: epoch done\nnode: 7\n" + traceback("KeyError: 7", 7), redact=True)
    assert report.verdict.summary.startswith("Rank 7")


def test_name_from_another_jobs_lines(tmp_path):
    other = f"started in /home/{USER} with MASTER_ADDR={HOST}\n"
    files = {"slurm-11.out": other, "slurm-12.out": traceback(f"ValueError: {USER} holds the lock of {HOST}")}
    report = analyze(write(tmp_path, files), job="12", redact=True)
    assert "user-1 holds the lock of host-1" in report.verdict.summary


@pytest.mark.parametrize("source", ["file", "gzip", "pipe", "text"])
def test_name_from_the_middle_of_a_large_log(source, tmp_path, run):
    half = text(steps(range(1, 12_000)))
    log = f"{half}reading /home/{USER}/a.txt\n{half}" + traceback(f"ValueError: {USER} holds the lock")
    (path := tmp_path / "job.log").write_bytes(gzip.compress(log.encode()) if source == "gzip" else log.encode())
    if source == "pipe":
        summary = run("analyze", "-", "--redact", "--format", "brief", input=log).stdout
    else:
        summary = (analyze_text(log, redact=True) if source == "text" else analyze(path, redact=True)).verdict.summary
    assert "user-1 holds the lock" in summary


def test_host_name_from_a_log_reaches_no_command():
    line = "srun: error: Node failure on gpu7;reboot"
    assert not any("reboot" in step for step in analyze_text(line).verdict.steps)


def test_accounts_that_differ_only_in_their_numbers():
    homes = "/home/s204117/a.txt\n/home/s204593/a.txt\n" + "loading\n" * 50
    assert quoted("s204593 holds the lock", homes) == "user-1 holds the lock"


def test_threads_redact_side_by_side():
    log = f"MASTER_ADDR={HOST} in /home/{USER}\n" * 2000 + traceback(f"ValueError: {USER} on {HOST}")
    with ThreadPoolExecutor(4) as pool:
        summaries = set(pool.map(lambda _: analyze_text(log, redact=True).verdict.summary, range(8)))
    assert [summary[-17:] for summary in summaries] == ["user-1 on host-1."]
