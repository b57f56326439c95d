title: A distributed checkpoint does not fit the model that loads it
category: storage
scope: job
confidence: medium
action: fix
match:
  - text: Missing key in checkpoint state_dict
  - text: Size mismatch between saved
  - text: Global shape mismatch for loaded
  - text: Invalid checkpoint metadata for
values:
  - 'state_dict: (?P<key>[\w.]*\w)'
  - \) for (?P<key>[\w.]*\w)
explains: [distributed-checkpoint-failed]
summary: the distributed checkpoint does not fit the model or optimizer[[, at `{key}`]]
why: >
  A distributed load fills the tensors that the job asks for, by name and full shape. The model's configuration, its
  wrappers, the optimizer or the library's version changed since the save.
steps:
  - "List what was saved: `FileSystemReader(folder).read_metadata().state_dict_metadata`."
  - >-
    Use the configuration of the run that saved it, and get the names from
    `torch.distributed.checkpoint.state_dict.get_state_dict` on both sides.
  - If new entries are intended, load with `DefaultLoadPlanner(allow_partial_load=True)`.
references:
  - https://github.com/pytorch/pytorch/blob/main/torch/distributed/checkpoint/default_planner.py
example: {origin: synthetic, cites: Missing key, lookalike: uncaught-exception}
