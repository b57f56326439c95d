title: A rank is still at work, while the others wait for it
category: straggler
action: investigate
match:
  - finding: held_up
    where: {working: true}
summary: "[[{blamed}]][[{process}]] {standing}, while {waiting}"
why: >
  It is probably slow rather than stuck: it computes, reads or writes. The job goes on if that work ends before the others'
  timeout does, but their GPUs are idle until then.
steps:
  - "If it is meant to do that alone, wait. If not, see why it stays[[ at {site}]]: it may be in a loop with no end."
  - when: [stack-gpu]
    do: >-
      It has no collective pending, so it waits for kernels of its own. If it stays there, one of them never ends: read
      `dmesg -T`[[ on {hosts}]], and run again with `CUDA_LAUNCH_BLOCKING=1`.
  - include: evidence
references:
  - https://github.com/benfred/py-spy
example: {origin: synthetic, cites: corpus.py:19, lookalike: rank-stuck}
