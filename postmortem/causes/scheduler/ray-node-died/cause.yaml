title: Ray lost one of its nodes
category: scheduler
scope: outside
confidence: medium
action: investigate
match:
  - text:
      - has been marked dead because
      - died because its node has died
      - node it was running on is dead
      - mistakenly been marked as dead
    sample:
      - "The node with node id: 5c1e and address: 10.0.0.7 and node name: 10.0.0.7 has been marked dead because the detector has missed too many heartbeats from it."
      - "The actor died because its node has died. Node Id: 5c1e"
      - "Task failed because the node it was running on is dead or unavailable. Node IP: 10.0.0.7, node ID: 5c1e."
      - "[Timeout] Exiting because this node manager has mistakenly been marked as dead by the GCS: GCS failed to check the health of this node for 5 times."
  - exception: ^ray\..*(NodeDiedError|LocalRayletDiedError)$
    sample: "ray.exceptions.LocalRayletDiedError: The task's local raylet died. Check raylet.out for more information."
  - text: "is dead because its node has died"
    sample: {"frames": ["ray/_private/worker.py:get"], "raises": "ray.exceptions.RayActorError: The actor died unexpectedly before finishing this task.\nThe actor is dead because its node has died."}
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
  - Resume[[ from {checkpoint}]]. In Ray Train, `FailureConfig(max_failures=N)` does so by itself.
references:
  - https://github.com/ray-project/ray/issues/44680
  - https://github.com/ray-project/ray/pull/58638
example: {origin: synthetic, cites: node has died, lookalike: uncaught-exception}
