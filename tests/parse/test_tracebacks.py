import pytest

from postmortem.parse.events import FatalError, Stack
from postmortem.parse.frames import own_frame
from tests.nccl_job import take_turns, traceback
from tests.parse.test_grammars import parse


def kinds(raised):
    return [link.kind for link in raised.links]


def test_interleaved_ranks_are_separated():
    writers = [traceback("KeyError: 'a'", 0).split("\n"), traceback("ValueError: b", 1).split("\n")]
    first, second = parse("\n".join(take_turns(writers)))
    assert (first.at.writer.rank, kinds(first), len(first.frames)) == (0, ["KeyError"], 3)
    assert (second.at.writer.rank, kinds(second), len(second.frames)) == (1, ["ValueError"], 3)
    assert str(own_frame(first.frames)) == "train.py:97 (main)"


@pytest.mark.parametrize(
    ("joint", "incidental"),
    [
        ("The above exception was the direct cause of the following exception:", False),
        ("During handling of the above exception, another exception occurred:", True),
    ],
)
def test_chain_starts_with_its_origin(joint, incidental):
    (raised,) = parse("\n\n".join([traceback("KeyError: 'a'"), joint, traceback("ValueError: b")]))
    assert kinds(raised) == ["KeyError", "ValueError"]
    assert raised.links[1].incidental == incidental


def test_loader_wraps_its_worker():
    wrapper = traceback("OSError: Caught OSError in DataLoader worker process 2.")
    inner = (
        'Original Traceback (most recent call last):\n  File "/app/data.py", line 9, in __getitem__\nOSError: truncated'
    )
    (raised,) = parse(f"{wrapper}\n{inner}")
    assert [link.message for link in raised.links] == ["truncated", "Caught OSError in DataLoader worker process 2."]
    assert own_frame(raised.frames).file_name == "data.py"
    assert raised.local_rank is None


def test_spawn_names_the_local_rank():
    wrapper = traceback("torch.multiprocessing.spawn.ProcessRaisedException: ")
    (raised,) = parse(f"{wrapper}\n\n-- Process 1 terminated with the following error:\n{traceback('KeyError: 1')}")
    assert (kinds(raised)[0], raised.local_rank, raised.fate) == ("KeyError", 1, "fatal")


def test_exception_group_gives_its_children():
    events = parse(
        "  + Exception Group Traceback (most recent call last):\n"
        '  |   File "/app/train.py", line 3, in <module>\n'
        "  | ExceptionGroup: tasks failed (1 sub-exception)\n"
        "  +-+---------------- 1 ----------------\n"
        "    | Traceback (most recent call last):\n"
        '    |   File "/app/io.py", line 8, in fetch\n'
        "    | KeyError: 'url'\n"
        "    +------------------------------------"
    )
    assert [kinds(raised) for raised in events] == [["KeyError", "ExceptionGroup"]]


@pytest.mark.parametrize(
    ("text", "fate"),
    [
        (traceback("KeyError: 1", rank=0), "fatal"),
        (traceback("KeyError: 1"), "likely_fatal"),
        (traceback("KeyError: 1").replace("<module>", "upload"), "caught"),
        ("Exception in thread Thread-1 (run):\n" + traceback("KeyError: 1"), "caught"),
        ("Exception ignored in: <function Loader.__del__ at 0x7f>\n" + traceback("KeyError: 1"), "ignored"),
        ("  what():  CUDA error: unknown error", "fatal"),
    ],
)
def test_fate(text, fate):
    assert [raised.fate for raised in parse(text)] == [fate]


def test_faulthandler_prints_the_innermost_frame_first():
    (crash,) = parse(
        "Fatal Python error: Segmentation fault\n\n"
        'Thread 0x00007f01 (most recent call first):\n  File "/app/log.py", line 4 in flush\n\n'
        "Current thread 0x00007f00 [python] (most recent call first):\n"
        '  File "/app/codec.py", line 9 in decode\n  File "/app/train.py", line 70 in <module>\n'
    )
    assert isinstance(crash, FatalError)
    assert (crash.signal, str(own_frame(crash.frames))) == ("SIGSEGV", "codec.py:9 (decode)")


def test_py_spy_dump():
    (stack,) = parse(
        "Process 4711: python train.py\nPython v3.11.7 (/usr/bin/python3.11)\n\n"
        'Thread 4711 (idle): "MainThread"\n    read_shard (data.py:31)\n    <module> (train.py:70)\n'
    )
    assert isinstance(stack, Stack)
    assert (stack.pid, str(own_frame(stack.frames))) == (4711, "data.py:31 (read_shard)")


def test_endless_traceback_keeps_both_ends():
    frames = "".join(f'  File "/app/deep.py", line {n}, in down\n' for n in range(5000))
    (raised,) = parse(f"Traceback (most recent call last):\n{frames}RecursionError: too deep")
    assert len(raised.frames) < 1000
    assert (raised.frames[0].number, raised.frames[-1].number) == (0, 4999)


def test_bare_assertion_says_what_it_asserted_and_not_what_followed():
    log = traceback("AssertionError").replace("return forward_call(*args, **kwargs)", "assert width % heads == 0")
    (raised,) = parse(f"{log}\nPrimary job terminated")
    assert raised.links[0].text == "AssertionError: assert width % heads == 0"


def test_wandbs_farewell_is_no_part_of_the_message():
    (raised,) = parse(traceback("ValueError: unknown split") + "\nwandb: View run at: https://example.org")
    assert raised.links[0].message == "unknown split"


def test_traceback_with_a_ranks_prefix_is_fatal_though_its_like_was_caught():
    handled = traceback("KeyError: 'x'").replace("<module>", "log").splitlines()
    uncaught = [f"[rank1]: {line}" for line in handled[3:]]
    events = parse("\n".join([*handled, "step 1 loss 2.5", *uncaught]))
    assert [event.fate for event in events if hasattr(event, "fate")] == ["caught", "fatal"]
