title: A Ray worker died, and Ray can only guess why
category: undetermined
role: consequence
precision: general
scope: outside
confidence: low
action: investigate
match:
  - text: Worker unexpectedly exits with a connection error
    unless: &after-an-exception '^[\w.()]*(Error|Exception|Interrupt)\b'
  - text: A worker died or was killed while executing
    unless: *after-an-exception
  - text: Worker unexpectedly exits with a connection error
    exception: Actor|Ray|Worker|Training
  - text: The actor died unexpectedly before finishing
  - text: The worker died unexpectedly while executing
  - text: The actor is temporarily unavailable
  - exception: (ActorDied|ActorUnavailable|RayActor|WorkerCrashed|OwnerDied|LocalRayletDied)Error\)?$
    unless: creation task
values:
  - '(?:Worker PID|\bpid): (?P<worker>\d+)'
  - '(?:Worker IP address|\bip): (?P<address>[\d.]+\d)'
summary: "a Ray worker[[ (pid {worker})]][[ on {address}]] died, and its own error is not in these logs"
why: >
  Ray sees only that the connection to the worker closed. It prints the same three guesses (the OOM killer, `ray stop`,
  a segfault) whatever happened, so they are no evidence for any of them.
steps:
  - "Analyse the worker's own files in `/tmp/ray/session_latest/logs/` on its node[[, `worker-*-{worker}.err` first]]."
  - "Look for the OOM killer, which leaves no trace in the job's output: `dmesg -T | grep -i 'killed process'`."
  - "Run again with `RAY_DEDUP_LOGS=0`, so that Ray folds no worker's lines into another's."
references:
  - https://github.com/ray-project/ray/issues/47759
example: {origin: synthetic, cites: "actor died unexpectedly", lookalike: uncaught-exception}
