title: Something sent SIGTERM to one rank, and not to the job
category: scheduler
precision: vague
confidence: medium
action: investigate
match:
  - finding: death
    where: {signal: SIGTERM, missed: true}
summary: "{who} got SIGTERM, though not from its launcher"
why: >
  A scheduler or a container's shutdown would have signalled the launcher too. One process alone is picked by a person's
  `kill` or `pkill`, by a clean-up script, or by a memory watchdog in user space, such as earlyoom.
steps:
  - "Look for a memory watchdog[[ on {hosts}]]: `journalctl -u earlyoom`. If it struck, the job needs less RAM."
  - "Ask who else uses the machine, and search your own scripts for `pkill` and `os.kill`."
references:
  - https://github.com/pytorch/pytorch/blob/main/torch/distributed/elastic/multiprocessing/api.py
example: {origin: synthetic, ranks: [1], cites: "exitcode: -15", lookalike: cancelled}
