title: The driver asks for a GPU's recovery after a fault that the logs lack
category: gpu-hardware
role: consequence
confidence: medium
action: investigate
match:
  - finding: gpu_fault
    where: {code: 154}
summary: >-
  the driver changed the recovery action for the GPU[[ at {bus_id}]] (Xid 154), after a fault that these logs lack
why: >
  Xid 154 accompanies another Xid, and says what the GPU needs before it can be used again: a reset, a reboot, or
  nothing.
steps:
  - "Find the Xid before it[[ on {hosts}]]: `dmesg -T | grep Xid`."
  - "If the line asks for a reset or a reboot, tell the admins, and keep jobs off the node until it is done."
references:
  - https://docs.nvidia.com/deploy/xid-errors/analyzing-xid-catalog.html
  - https://github.com/nvidia/open-gpu-kernel-modules/issues/1045
example: {origin: synthetic, cites: "recovery action", lookalike: gpu-fell-off-the-bus}
