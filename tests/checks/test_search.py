"""The search for bad hosts, on made-up allocations in which the truth is known."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from postmortem.checks.hosts.search import search
from postmortem.checks.hosts.trials import Timing, Trial


def names(count):
    return [f"n{number:03}" for number in range(count)]


class Allocation:
    """`state` and `seconds` give a trial's outcome and time, from its hosts and the number of the round."""

    def __init__(self, count, state=lambda hosts, number: "passed", seconds=lambda hosts, number: 1, kind=len):
        self.hosts, self.state, self.seconds, self.kind, self.rounds = names(count), state, seconds, kind, []
        self.found = search(self.hosts, self.run)

    def run(self, wanted):
        busy = [host for hosts in wanted for host in hosts]
        assert len(busy) == len(set(busy))
        self.rounds += [wanted] * bool(wanted)
        return [self.trial(hosts, len(self.rounds)) for hosts in wanted]

    def trial(self, hosts, number):
        state, seconds = self.state(hosts, number), self.seconds(hosts, number)
        timings = {"all-reduce": Timing(seconds, 1.1 * seconds)} if state == "passed" else {}
        return Trial(hosts, state, state, timings, self.kind(hosts))

    @property
    def named(self):
        return set(self.found.bad), set(self.found.slow)


@st.composite
def allocations(draw):
    """Up to half of the hosts have a fault, which shows alone or only across the network."""
    count = draw(st.integers(4, 40))
    faults = st.tuples(st.sampled_from(["wrong", "hung", "slow"]), st.integers(1, 2))
    return count, draw(st.dictionaries(st.sampled_from(names(count)), faults, max_size=max(2, count // 4)))


def with_faults(count, faults):
    def shown(hosts):
        return [fault for host in hosts if host in faults for fault, least in [faults[host]] if len(hosts) >= least]

    return Allocation(
        count,
        lambda hosts, _: next((fault for fault in shown(hosts) if fault != "slow"), "passed"),
        lambda hosts, _: 3 if "slow" in shown(hosts) else 1,
    )


@given(allocations())
def test_names_the_faulty_hosts_and_no_others(drawn):
    count, faults = drawn
    slow = {host for host, (fault, _) in faults.items() if fault == "slow"}
    allocation = with_faults(count, faults)
    assert allocation.named == (faults.keys() - slow, slow)
    assert allocation.found.shared == []


@pytest.mark.parametrize("second", ["n001", "n002", "n003"])
@pytest.mark.parametrize("faults", [("hung", "wrong"), ("slow", "slow"), ("slow", "hung")])
def test_two_of_four_in_any_place(second, faults):
    bad, slow = with_faults(4, {"n000": (faults[0], 2), second: (faults[1], 2)}).named
    assert (bad | slow, len(slow)) == ({"n000", second}, faults.count("slow"))


def test_large_allocation_takes_three_rounds_and_one_more_for_a_bad_host():
    assert len(Allocation(512).rounds) == 3
    allocation = with_faults(512, {"n300": ("hung", 2)})
    assert (allocation.named, len(allocation.rounds) <= 4) == (({"n300"}, set()), True)


@pytest.mark.parametrize(
    ("count", "is_broken"),
    [
        (2, lambda hosts: len(hosts) == 2),
        (6, lambda hosts: len(hosts) == 2),
        (6, lambda hosts: True),
        (4, lambda hosts: len({host < "n002" for host in hosts}) == 2),
        (32, lambda hosts: len({host < "n016" for host in hosts}) == 2),
        (32, lambda hosts: len({host < "n004" for host in hosts}) == 2),
        (4, lambda hosts: set(hosts) == {"n000", "n001"}),
    ],
    ids=["two hosts", "no pair works", "all alone", "two switches", "halves", "one rack", "one path"],
)
def test_fault_of_the_fabric_names_no_host(count, is_broken):
    allocation = Allocation(count, lambda hosts, _: "hung" if is_broken(hosts) else "passed")
    assert allocation.named == (set(), set())
    assert allocation.found.shared


@pytest.mark.parametrize("number", [1, 2], ids=["alone", "in a pair"])
def test_hang_that_does_not_come_again_is_a_fluke(number):
    found = Allocation(4, lambda hosts, now: "hung" if now == number and "n001" in hosts else "passed").found
    assert (found.bad, found.shared, len(found.flukes)) == ({}, [], 1)


def test_wrong_values_count_even_once():
    assert Allocation(4, lambda hosts, now: "wrong" if (now, hosts) == (1, ("n001",)) else "passed").named[0] == {
        "n001"
    }


def test_host_that_passes_now_and_then_is_still_bad():
    allocation = Allocation(8, lambda hosts, now: "wrong" if "n005" in hosts and now in (3, 4, 5) else "passed")
    assert allocation.named == ({"n005"}, set())


def test_full_gpu_accuses_nobody():
    assert Allocation(4, lambda hosts, _: "no-room" if "n001" in hosts else "passed").named == (set(), set())


def test_older_gpus_are_not_slow():
    def is_old(hosts):
        return tuple(sorted(host >= "n004" for host in hosts))

    assert Allocation(8, seconds=lambda hosts, _: 1 + 3 * any(is_old(hosts)), kind=is_old).named == (set(), set())


def test_load_that_comes_and_goes_names_nobody():
    """Each round has its own load, which may be four times another's, and each trial varies by half."""
    for seed in range(200):
        chance = random.Random(seed)
        loads = [chance.uniform(1, 4) for _ in range(40)]

        def seconds(hosts, number, chance=chance, loads=loads):
            return loads[number] * chance.uniform(1, 1.5)

        assert Allocation(4 + seed % 5, seconds=seconds).named == (set(), set()), seed
