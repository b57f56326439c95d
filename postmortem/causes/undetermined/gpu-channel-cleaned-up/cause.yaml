title: The driver cleaned up after a process that faulted or was killed
category: undetermined
role: consequence
precision: vague
scope: outside
confidence: low
action: investigate
match:
  - finding: gpu_fault
    where: {code: [43, 45]}
summary: "the driver stopped a process's work on the GPU[[ at {bus_id}]] (Xid {code}), and the logs do not show why"
why: >
  Xid 43 follows a fault in the program's own kernels. Xid 45 follows a killed process or another Xid. Neither is
  evidence against the GPU.
steps:
  - "Analyse the job's own output together with this kernel log."
  - "Look for an earlier Xid on the same GPU: `dmesg -T | grep Xid`. Without one, leave the node in service."
references:
  - https://docs.nvidia.com/deploy/xid-errors/analyzing-xid-catalog.html
example: {origin: synthetic, cites: "Xid", lookalike: gpu-fell-off-the-bus}
