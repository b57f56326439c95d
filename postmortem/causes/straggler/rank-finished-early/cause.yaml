title: A rank left the training loop before the others
category: straggler
action: fix
match:
  - finding: straggler
    where: {doing: finished}
summary: "{who} finished early, and left {waiters} in {op} that it never joined"
why: >
  Every rank must run the same number of steps. One that runs out of batches first, or breaks out of the loop on a
  condition of its own, exits cleanly, and the others time out or lose their connection to it.
steps:
  - Give all ranks equally many batches, with `DistributedSampler` and `drop_last=True`, or a fixed number of steps.
  - "If the inputs must be uneven, wrap DDP's loop in `with model.join():`."
  - "Decide on early stopping together: all-reduce the flag before any rank acts on it."
checks: [uneven-inputs]
references:
  - https://github.com/pytorch/pytorch/blob/main/torch/distributed/algorithms/join.py
example: {origin: synthetic, ranks: [1], cites: training finished, lookalike: uncaught-exception}
