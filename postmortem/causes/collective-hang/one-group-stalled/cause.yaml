title: One process group stalled, and the rest of the job waited behind it
category: collective-hang
confidence: medium
action: investigate
match:
  - finding: hang
    where: {one_group: true, first_collective: false}
summary: "{waiters} entered {op} and never left it, which held up all others; the logs cannot tell which of them is at fault"
why: >
  The sibling groups got past this call, and every other rank waits in a later one. So the fault lies within this group:
  a kernel that never ended on one member's GPU, or the link between the members.
steps:
  - "Read `dmesg -T` on the hosts of {waiters} for an Xid or an NVLink error, and analyse it together with these logs."
  - "Resubmit once[[ from {checkpoint}]]. If the same GPUs stall again, suspect them; if the same step does, a kernel."
checks: [gpu-health, peer-copy, hosts]
example: {origin: synthetic, cites: SeqNum=2422, lookalike: straggling-rank}
