title: The launcher reports that a worker failed
category: undetermined
role: consequence
precision: vague
confidence: low
action: investigate
match:
  - exception: (ChildFailedError|ProcessExitedException|SignalException)$
  - exception: CalledProcessError$
    frame: (accelerate/commands/launch|torch/distributed/launch|deepspeed/launcher/\w+)\.py
  - exception: CalledProcessError$
    pattern: \b(torchrun|torch\.distributed\.(run|launch)|deepspeed|mpirun|horovodrun|srun|accelerate\W+launch)[\s']
  - exception: ^Exception$
    pattern: process \d+ terminated with (exit code|signal)
  - text: Root Cause (first observed failure)
    unless: &after-an-exception '^[\w.()]*(Error|Exception|Interrupt)\b'
  - text: closing signal SIGTERM
    unless: *after-an-exception
  - text: ssh exited with exit code
    unless: *after-an-exception
summary: the launcher reports a failed worker, whose own error is not in these logs
why: >
  A launcher raises an exception of its own whenever a worker fails. It says nothing of the cause.
steps:
  - Analyse the whole output. The worker's traceback stands above the launcher's, or in another file.
  - "Give each rank a file of its own next time: `torchrun --log-dir logs --tee 3`."
references:
  - https://github.com/pytorch/pytorch/blob/main/torch/distributed/elastic/multiprocessing/errors/__init__.py
example: {origin: synthetic, cites: ChildFailedError, lookalike: uncaught-exception}
