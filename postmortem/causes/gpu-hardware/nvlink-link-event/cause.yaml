title: An NVLink reported errors when the job failed
category: gpu-hardware
precision: vague
confidence: medium
action: investigate
match:
  - finding: gpu_fault
    where: {code: [144, 145, 146, 147, 148, 149, 150]}
summary: "an NVLink[[ of the GPU at {bus_id}]] reported an error[[ (Xid {code})]] when the job failed"
why: >
  Xids 144 to 150 come from fifth-generation NVLink. One marked `Fatal` stops the traffic on that link. One marked
  `Nonfatal` may be harmless, or the echo of a peer that died.
steps:
  - "Read the Xid line. If it says `Fatal`, keep jobs off the machine[[, {hosts},]] until its GPUs have been reset."
  - Look for earlier Xids on every machine of the NVLink domain, with `dmesg -T | grep -i xid`.
checks: [peer-copy]
references:
  - https://docs.nvidia.com/deploy/xid-errors/analyzing-xid-catalog.html
example: {origin: synthetic, ranks: [1], cites: NETIR, lookalike: collective-timeout}
