title: The rendezvous store holds workers of another run
category: rendezvous
scope: outside
action: fix
match:
  - finding: missing_at_start
    where: {surplus: true}
  - text: ranks has already checked in
    sample: "gpu1:4712:4790 [0] bootstrap.cc:126 NCCL WARN Bootstrap Root : rank 3 of 8 ranks has already checked in"
values:
  - world_size=(?P<expected>\d+), (worker_count|num_workers_joined)=(?P<joined>\d+)
explains: [ranks-missing-at-start]
summary: "More workers checked in than the job has[[ ({joined} for a world of {expected})]], so the group never formed"
why: >
  The store counts arrivals. It outlived an earlier attempt, or a second job or a duplicate rank uses it too, so the
  count never equals the world size.
steps:
  - >-
    With `init_method="file://PATH"`, delete the file before each start, or put the restart count in its name.
  - Stop what is left of earlier runs, and give each job its own `MASTER_PORT`.
  - Check that no two processes have the same rank, and that no more start than the world size.
references:
  - https://github.com/pytorch/pytorch/blob/main/torch/distributed/distributed_c10d.py
example: {origin: synthetic, cites: "worker_count=8", lookalike: ranks-missing-at-start}
