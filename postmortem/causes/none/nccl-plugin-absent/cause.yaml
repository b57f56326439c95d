title: NCCL found no optional plugin
category: none
role: noise
action: none
match:
  - text: Plugin load (libnccl-
  - text: No plugin found
    pattern: NCCL INFO
  - text: "/Plugin: Could not find"
  - text: "/Plugin: Failed to find nccl"
  - text: "Plugin load returned"
    pattern: NCCL INFO
summary: "NCCL found no optional plugin"
why: >
  NCCL looks for network, tuner and profiler plugins at each start, and uses its built-in code if there are none.
steps:
  - "Ignore it, unless the fabric needs a plugin, as EFA and Slingshot do. Then check NCCL's `Using network` line."
references:
  - https://github.com/NVIDIA/nccl/blob/master/src/plugin/plugin_open.cc
example: {origin: synthetic, cites: "No plugin found", lookalike: uncaught-exception}
