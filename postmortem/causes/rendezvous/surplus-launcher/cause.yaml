title: More launchers came to the rendezvous than `--nnodes` allows
category: rendezvous
role: consequence
scope: outside
confidence: medium
action: fix
match:
  - text: "'NoneType' object has no attribute 'is_failed'"
    sample: "AttributeError: 'NoneType' object has no attribute 'is_failed'"
summary: "a torchrun was never let into the job, because more of them started than `--nnodes` allows"
why: >
  A launcher that finds the rendezvous full waits as a spare. When the job ends, however it ends, the spare has no result,
  and fails with this error. Mostly srun started one torchrun for each GPU, where each node needs just one.
steps:
  - "Start one launcher on each node: `srun --ntasks-per-node=1 torchrun --nproc-per-node=GPUS SCRIPT`."
  - Set `--nnodes` to the number of nodes, and give each job its own `--rdzv-id`.
  - "Check where the ranks ran: two launchers on one node may have taken the places meant for two nodes."
references:
  - https://github.com/pytorch/pytorch/issues/194710
example: {origin: synthetic, cites: is_failed, lookalike: uncaught-exception}
