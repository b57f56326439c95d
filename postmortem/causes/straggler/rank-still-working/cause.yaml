title: A rank is still at work, while the others wait for it
category: straggler
action: investigate
match:
  - finding: held_up
    where: {working: true}
summary: "[[{blamed}]][[{process}]] {standing}, while {waiting}"
why: >
  It is slow rather than stuck: it computes, reads or writes. The job goes on if that work ends before the others'
  timeout does, but their GPUs are idle until then.
steps:
  - "If it is meant to do that alone, wait. If not, see why it stays[[ at {site}]]: it may be in a loop with no end."
  - include: evidence
references:
  - https://github.com/benfred/py-spy
example: {origin: synthetic, cites: corpus.py:19, lookalike: rank-stuck}
