title: All ranks stand still on their own hosts
category: collective-hang
confidence: medium
action: investigate
match:
  - finding: standing_still
    where: {on_host: true}
summary: "{standing}; no rank is seen to wait for another"
why: >
  What holds all ranks at once is something that they share: the data's file system, a service, a lock, or a fault in
  code that each of them runs. No collective is pending, so no timeout will end the job.
steps:
  - include: held
  - "Look at what {site} waits for, and at what all ranks share there."
references:
  - https://github.com/benfred/py-spy
example: {origin: synthetic, cites: train.py:44, lookalike: rank-stuck}
