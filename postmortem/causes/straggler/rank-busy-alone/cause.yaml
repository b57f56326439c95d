title: One rank was still working alone while the others waited
category: straggler
action: fix
match:
  - finding: straggler
    where: {doing: busy}
summary: "{who} was still busy with “{activity}” while {waiters} waited for it in {op}"
why: >
  Tokenising, validating and saving are often left to rank 0 while the other ranks go on to the next collective. The
  watchdog counts from the moment that they enter it, so any such task that outlasts the timeout ends the job, though
  nothing is broken.
steps:
  - Move that work out of the job (prepare and cache the dataset first), or share it among all ranks.
  - >-
    If it must stay on one rank, this rank will come in the end, so a longer timeout is right:
    `init_process_group(timeout=timedelta(hours=2))`, or `ddp_timeout` in transformers' TrainingArguments.
references:
  - https://github.com/pytorch/pytorch/blob/main/torch/distributed/distributed_c10d.py
example: {origin: synthetic, ranks: [0], cites: Tokenizing, lookalike: straggling-rank}
