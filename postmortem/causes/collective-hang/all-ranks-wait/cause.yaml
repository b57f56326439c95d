title: The ranks stand still, and their stacks single out none
category: collective-hang
confidence: medium
action: investigate
match:
  - finding: standing_still
    where: {on_host: false}
summary: "{standing}; none of them is seen to hold up the rest"
why: >
  Equal stacks rule out no rank. A kernel that never ends, a broken link, and calls that do not match all leave every
  rank waiting alike, and so does a rank that was not looked at.
steps:
  - when: [some-unseen]
    do: "Look at all nodes at once: `postmortem snapshot --job ID --output DIR`, or give each node's the same DIR."
  - when: [not recorded]
    do: >-
      Ranks with equal stacks may still wait in different calls. Start the job with `postmortem watch --` in
      front, which records each rank's collectives.
  - when: [not some-unseen]
    do: "Suspect a GPU or the network: read each host's `dmesg -T`, and run again with `NCCL_DEBUG=WARN`."
  - include: evidence
checks: [hosts]
references:
  - https://github.com/benfred/py-spy
example: {origin: synthetic, cites: train.py:52, lookalike: rank-stuck}
