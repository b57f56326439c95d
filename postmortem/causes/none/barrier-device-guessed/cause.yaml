title: A barrier had to guess its GPU
category: none
role: noise
action: none
match:
  - text: to perform barrier as devices used by this process are currently unknown
  - text: as device used by this process is currently unknown
  - text: using the device under current context
  - text: Guessing device ID based on global rank
summary: "A barrier had to guess its GPU"
why: >
  The warning speaks of a possible hang, but the guess is right whenever ranks and GPUs are numbered alike, and most
  healthy jobs print it.
steps:
  - "To silence it, pass `device_id=torch.device('cuda', local_rank)` to `init_process_group`."
references:
  - https://github.com/pytorch/pytorch/blob/main/torch/distributed/distributed_c10d.py
example: {origin: synthetic, cites: "currently unknown", lookalike: uncaught-exception}
