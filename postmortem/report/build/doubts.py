"""A sentence for each doubt, and the settings that would remove them."""

from postmortem.model.attempt import Attempt
from postmortem.parse.vocabulary import Library, TorchEra
from postmortem.rules.doubts import Doubt, Reason, Setting
from postmortem.util.ranges import name_ranks

_SENTENCES = {
    Reason.NO_LINE: "No line of {ranks} was found, so the logs may be cut or incomplete.",
    Reason.UNACCOUNTED: "No counter or dump shows where {ranks} stood.",
    Reason.ENDED_AT_ONCE: "The job may have been ended before every rank that waited could print its timeout.",
    Reason.NO_TEARDOWN: "The logs stop before the job's end, so further timeouts may be missing.",
    Reason.HIDDEN: "A filter or Ray's deduplication hides some ranks' lines.",
    Reason.SEVERAL_SILENT: "Several ranks are silent, and some may only be held up by another.",
    Reason.ONE_WAITER: "Only one rank is seen to wait, and it may be the one that left the common path.",
    Reason.ONLY_TRANSFERS: "The timeout of a send or a receive does not name its other end.",
    Reason.BAR_TAKEN_FOR_RANK_0: "A progress bar without a prefix is taken to be rank 0's.",
    Reason.ONLY_CUT_OFF: "A rank that came in time also finds its peers gone, if they time out before it.",
    Reason.BY_ELIMINATION: "This follows from the other ranks' lines. The blamed rank printed nothing that shows it.",
    Reason.MEMBERS_GUESSED: "The logs do not state the group's members.",
    Reason.RANKS_GUESSED: "The lines give only ranks within a group, which are assumed to be global ranks.",
    Reason.GROUP_GUESSED: "The lines name no group, so it is a guess which calls belong to the same group.",
    Reason.ORDER_GUESSED: "The logs do not show the order of each rank's calls.",
    Reason.NO_SEQNUM: "The lines hold no SeqNum, so the calls are assumed to be the same collective.",
    Reason.NO_MAJORITY: "The common call is seen on no more than half of the group's members.",
    Reason.ONLY_SEQNUMS_DIFFER: "Only the SeqNums differ: the call at which the ranks parted is not in the logs.",
    Reason.PEER_MAY_HAVE_SKIPPED: "It may also be that the group's other members left the call out.",
    Reason.ALL_ENTERED: "The logs do not show whose GPU had started the call.",
    Reason.NOBODY_SINGLED_OUT: "Too little is known of the other ranks to single one out.",
    Reason.MAY_YET_COME: "The barrier has not timed out in these logs, so the others may only be slow to start.",
    Reason.ONE_SAMPLE: "A single stack cannot tell stuck from slow. A second one, taken some seconds later, can.",
    Reason.WITHIN_A_STEP: "The job is not seen to have stood still for longer than two of its steps take.",
    Reason.MAY_NOT_HAVE_HUNG: "Nothing shows that the job had stalled before it was interrupted.",
    Reason.MAY_BE_SLOW: "It may finish that work, and the job may then go on.",
    Reason.STACK_UNCLEAR: "Its stack does not show what holds it, so it stands out only by being elsewhere.",
    Reason.WAITERS_PRESUMED: "Nothing shows that the others wait for their peers, except that they stand still.",
    Reason.SEVERAL_HELD: "Several processes are held up, and some may only be waiting for another.",
    Reason.HAS_A_CALL_PENDING: "It has a call pending too, and may be waiting for that in some other way.",
    Reason.NO_STACK: "No stack of {ranks} was taken.",
    Reason.RANKS_BY_START: "No launcher stated the ranks, so they are taken from the order of starting.",
    Reason.MAY_BE_OTHER_GROUPS: "Stacks name no process group, so the ranks that differ may rightly be in another.",
    Reason.EQUAL_STACKS: "Equal stacks rule out no rank: a stuck kernel or a bad link looks the same on all ranks.",
    Reason.ONE_RAS_REPORT: "Counts differ in a healthy job too. Only a second report shows if they stand still.",
    Reason.NEVER_FINITE: "No finite loss is logged before it, so the script may only print a placeholder.",
    Reason.ZERO_BEFORE: "No loss other than 0 is logged just before, so the zeros need not hide a NaN.",
    Reason.STEPS_SKIPPED: "The job says that it skipped such steps, so its weights may still be finite.",
    Reason.ONLY_IDLE: "No line tells of a timeout or an end. The job may also have been killed, or its log cut.",
    Reason.POD_UNTIED: "Nothing in the logs names this pod, so it may be another job's.",
    Reason.POD_UNDATED: "Nothing shows whether these logs are from before that restart or after it.",
    Reason.MAY_BE_A_SIDECAR: "The table does not say which of the pod's containers it was. `kubectl describe` does.",
    Reason.ABORT_FOLLOWS_AN_ERROR: "An abort follows an error, which may be in another log.",
    Reason.UNDATED: "The kernel's line has no date, so it may be older than this job.",
    Reason.UNTIED: "Nothing but its time ties the kernel's line to this job.",
    Reason.MAY_BE_SURVIVED: "The error was only logged, and the job may have lived through it.",
    Reason.ONLY_CONSEQUENCES: "These lines follow from an earlier fault.",
    Reason.ONLY_A_HINT: "The error is unknown or cut short.",
    Reason.NO_FAULT_OF_ITS_OWN: "Other faults also lead to this message.",
    Reason.NAMELESS_ERROR: "The error names no rank. Only {ranks} failed without showing why.",
    Reason.RIVAL: "Also in the logs: {rival}.",
    Reason.CAUSE_LIMIT: "Logs alone cannot prove this cause.",
    Reason.OWN_BUG: "A bug in postmortem cost a file or a rule, which might have led to another verdict.",
}
_SAID_BY_THE_CAUSE = {
    Reason.ALL_ENTERED, Reason.NOBODY_SINGLED_OUT, Reason.ONLY_CONSEQUENCES, Reason.ONLY_A_HINT,
    Reason.NO_FAULT_OF_ITS_OWN, Reason.CAUSE_LIMIT, Reason.BY_ELIMINATION, Reason.ABORT_FOLLOWS_AN_ERROR,
    Reason.EQUAL_STACKS,
}  # fmt: skip
"""The verdict's own words say as much, so only `--why` spells these out."""

_EXPORTS = {
    Setting.PYTHON_OUTPUT: ["PYTHONUNBUFFERED=1 PYTHONFAULTHANDLER=1"],
    Setting.NCCL_SETUP: ["NCCL_DEBUG=INFO NCCL_DEBUG_SUBSYS=INIT,NET"],
    Setting.CALLS: [
        "TORCH_NCCL_DESYNC_DEBUG=1 TORCH_NCCL_DUMP_ON_TIMEOUT=1",
        "TORCH_NCCL_TRACE_BUFFER_SIZE=2000 TORCH_NCCL_DEBUG_INFO_TEMP_FILE=$PWD/logs/trace_",
    ],
    Setting.KERNEL_STARTS: ["TORCH_NCCL_ENABLE_TIMING=1"],
}
_EXPORTS_BY_ERA: dict[TorchEra, dict[Setting, list[str]]] = {
    TorchEra.CURRENT: _EXPORTS,
    TorchEra.UNPREFIXED_SETTINGS: _EXPORTS
    | {Setting.CALLS: ["NCCL_DESYNC_DEBUG=1 NCCL_ASYNC_ERROR_HANDLING=1"], Setting.KERNEL_STARTS: []},
    TorchEra.GLOO: _EXPORTS
    | {Setting.CALLS: ["TORCH_DISTRIBUTED_DEBUG=DETAIL"], Setting.NCCL_SETUP: [], Setting.KERNEL_STARTS: []},
}
_NEVER_RECORDED = (Library.STORE, Library.DEEP_EP, Library.SGLANG)
"""Their waits are in no call that Flight Recorder keeps."""


def sentence_for(doubt: Doubt) -> str:
    return _SENTENCES[doubt.reason].format(ranks=name_ranks(doubt.ranks), rival=doubt.rival)


def worth_saying(doubts: tuple[Doubt, ...]) -> list[str]:
    return [sentence_for(doubt) for doubt in doubts if doubt.reason not in _SAID_BY_THE_CAUSE]


def exports_for(doubts: tuple[Doubt, ...], attempt: Attempt) -> list[str]:
    """Shell lines, in the names that the job's PyTorch knows."""
    wanted = {setting for doubt in doubts for setting in doubt.settings}
    if attempt.library in _NEVER_RECORDED:
        wanted -= {Setting.CALLS, Setting.KERNEL_STARTS}
    exports = _EXPORTS_BY_ERA[attempt.era]
    return [f"export {line}" for setting in Setting if setting in wanted for line in exports[setting]]
