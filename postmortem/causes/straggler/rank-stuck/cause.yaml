title: A rank stands still on its own host, while the others wait for it
category: straggler
action: investigate
match:
  - finding: held_up
    where: {working: false}
summary: "[[{blamed}]][[{process}]] {standing}, while {waiting}"
why: >
  A collective ends only when every member has called it. This rank's stack shows it somewhere else, so it prints no
  error, and the others wait until their timeout ends the job.
steps:
  - when: [has-stack, not stack-gone, not stack-stopped, not stack-uninterruptible, not stack-dataloader, not stack-sleep,
           not stack-gil, not stack-socket, not stack-debugger]
    do: "Look at what {site} waits for."
  - include: held
  - include: evidence
  - when: [not snapshot, not ended]
    do: "While it still hangs, `postmortem snapshot --pid PID --output DIR` shows more: PID is the launcher's."
  - when: [not snapshot, ended]
    do: "Start the job with `postmortem watch --` in front: if it hangs again, that shows what the rank waits for."
  - when: [snapshot, not ended, not stack-stopped]
    do: "If the job is left as it is, the others will only wait for their timeout."
references:
  - https://github.com/benfred/py-spy
example: {origin: synthetic, cites: train.py:44, lookalike: all-ranks-wait}
