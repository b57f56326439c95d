title: A rank has launched fewer collectives than its peers
category: straggler
confidence: medium
action: investigate
match:
  - finding: unequal_launches
    where: {ahead: false}
summary: "the job seems to wait for {processes}, which NCCL's RAS shows to be behind in {op}"
why: >
  RAS counts the collectives that each member of a communicator has launched. Counts that differ and stand still show
  who has not come to the next one. Sends, receives and calls in CUDA graphs are not counted.
steps:
  - "See where it stands: `postmortem snapshot --pid PID --output DIR` on its node. That asks RAS twice, too."
  - include: evidence
references:
  - https://docs.nvidia.com/deeplearning/nccl/user-guide/docs/troubleshooting/ras.html
example: {origin: synthetic, ranks: [6], cites: operation 911, lookalike: ranks-ahead-in-launches}
