title: A few ranks have launched a collective that the rest have not
category: collective-mismatch
confidence: medium
action: investigate
match:
  - finding: unequal_launches
    where: {ahead: true}
summary: "NCCL's RAS shows {processes} ahead of the rest in {op}, and not late"
why: >
  RAS lists the smaller side of a disagreement, which looks like a list of culprits. Here that side has launched more.
  Either it took a branch with a collective that the others skipped, or all the others are held up before the call.
steps:
  - "Compare their stacks with the others': `postmortem snapshot --job ID --output DIR`."
  - Look for a collective in a branch that depends on the rank or on its data.
references:
  - https://docs.nvidia.com/deeplearning/nccl/user-guide/docs/troubleshooting/ras.html
example: {origin: synthetic, cites: operation 912, lookalike: rank-behind-in-launches}
