"""Pods that Kubernetes or the kernel ended, or that never started."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from postmortem.model.attempt import Attempt
from postmortem.model.pod import End, Pod, first_to_end
from postmortem.parse.pods import Fault
from postmortem.rules.doubts import Reason, doubts_if
from postmortem.rules.finding import Finding, Tier
from postmortem.util.hostlists import short_host


@dataclass(frozen=True, kw_only=True, eq=False)
class PodEnd(Finding):
    pods: tuple[Pod, ...]
    """The pods that this fault hit first."""
    end: End

    compared = True
    from_outside = True

    @property
    def tier(self) -> Tier:
        """Lower for a status that may belong to another job, container or attempt, so that the job's own errors win."""
        if self.end.fault is Fault.DEADLINE:
            return Tier.STOPPED
        return Tier.VAGUE_FAULT if self.doubts or self.end.is_vague else Tier.FATAL_FAULT

    @property
    def is_sudden(self) -> bool:
        return True


def pod_ends(attempt: Attempt) -> Iterator[PodEnd]:
    """One finding for each fault that may have been the first."""
    by_fault: dict[Fault | None, list[Pod]] = defaultdict(list)
    struck = [pod for pod in attempt.pods if pod.fault]
    for pod in first_to_end([pod for pod in struck if pod.end and not pod.end.is_vague] or struck):
        by_fault[pod.fault].append(pod)
    for fault, pods in by_fault.items():
        first, end = pods[0], pods[0].end
        assert end
        strikes_all = fault is Fault.DEADLINE or (len(pods) == len(attempt.pods) > 1 and _are_all(pods, attempt))
        blamed = [] if strikes_all else pods
        doubts = {
            Reason.POD_UNTIED: not first.is_tied,
            Reason.POD_UNDATED: end.is_undated,
            Reason.MAY_BE_A_SIDECAR: end.may_be_a_sidecar,
        }
        yield PodEnd(
            evidence=tuple(line for pod in pods[:2] if pod.end for line in (pod.end.at, pod.at)),
            ranks=tuple(sorted(number for pod in blamed for number in _struck(pod, attempt))),
            hosts=tuple(dict.fromkeys(short_host(pod.node) for pod in blamed if pod.node)),
            doubts=doubts_if(doubts),
            pods=tuple(pods),
            end=end,
        )


def _are_all(pods: list[Pod], attempt: Attempt) -> bool:
    """Whether these pods hold all of the job's ranks. A listing may show only the pods that failed."""
    own = frozenset[int]().union(*(pod.known_ranks for pod in pods))
    return not any(rank.is_victim for number, rank in attempt.ranks.items() if number not in own)


def _struck(pod: Pod, attempt: Attempt) -> frozenset[int]:
    """The pod's ranks that the fault hit. If the kernel killed only some workers, their launcher says which."""
    kills = (exit_ for exit_ in attempt.exits if exit_.signal == "SIGKILL" and not exit_.forced)
    killed = pod.known_ranks.intersection(number for exit_ in kills for number in exit_.ranks)
    return killed if killed and pod.fault is Fault.OOM_KILLED else pod.known_ranks
