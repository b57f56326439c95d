title: libibverbs could not load the driver for some kind of adapter
category: none
role: noise
action: none
match:
  - text: "libibverbs: Warning: couldn't load driver"
  - text: "libibverbs: Warning: couldn't open config directory"
summary: "libibverbs could not load the driver for some kind of adapter"
why: >
  libibverbs tries every provider that `/etc/libibverbs.d` lists, including those for adapters that the host lacks.
steps:
  - "Check that `ibv_devices` lists the host's adapters. If so, ignore it."
references:
  - https://github.com/NVIDIA/nccl/issues/1044
example: {origin: synthetic, cites: "couldn't load driver", lookalike: uncaught-exception}
