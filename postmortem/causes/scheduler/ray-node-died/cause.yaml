title: Ray lost one of its nodes
category: scheduler
scope: outside
confidence: medium
action: investigate
match:
  - text: has been marked dead because
  - text: died because its node has died
  - text: node it was running on is dead
  - text: mistakenly been marked as dead
  - exception: ^ray\..*(NodeDiedError|LocalRayletDiedError)$
values:
  - '(?:address|IP|ip): (?P<address>\d+(\.\d+){3})'
explains: [cancelled, ray-worker-died]
summary: Ray lost a node[[ ({address})]], and with it the workers that ran there
why: >
  The node stopped answering health checks. It was preempted or crashed, its raylet was killed for lack of memory, or it
  was too busy to answer.
steps:
  - "Ask Ray why: `ray list nodes --detail`. Then read `raylet.out` and `dmesg -T` on that node[[, {address}]]."
  - Check the cloud's or Kubernetes' events for a preemption or an eviction.
  - Resume[[ from {checkpoint}]]. In Ray Train, `FailureConfig(max_failures=…)` does so by itself.
references:
  - https://github.com/ray-project/ray/issues/44680
  - https://github.com/ray-project/ray/pull/58638
example: {origin: synthetic, cites: node has died, lookalike: uncaught-exception}
