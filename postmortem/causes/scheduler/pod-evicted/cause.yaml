title: Kubernetes evicted or preempted a pod
category: scheduler
scope: outside
confidence: medium
action: retry
match:
  - text: The node was low on resource
  - text: Evicted
    pattern: (?i:reason)\W+Evicted|\d/\d +Evicted|Warning +Evicted
  - text: ephemeral local storage usage exceeds
  - text: Usage of EmptyDir volume
    pattern: exceeds
  - text: EvictionByEvictionAPI
  - text: PreemptionByScheduler
  - text: DeletionByTaintManager
  - text: Preempted by
    pattern: Preempted by (pod )?\S+ on node
  - text: Preempted to accommodate a
values:
  - 'low on resource: \[?(?P<resource>[\w-]+)'
explains: [cancelled, killed-by-sigkill, exited-without-error]
summary: "Kubernetes evicted one of the job's pods[[: its node was low on {resource}]]"
why: >
  A pod is evicted when its node runs short of memory or disk, is drained, or is needed for a pod of higher priority.
  Pods that use more than they requested go first.
steps:
  - "Read the reason: `kubectl describe pod POD`, and `kubectl get events`."
  - Request as much `{resource}` as the pod really uses.
  - Write checkpoints and caches to a volume, not to the container's own disk, and resume[[ from {checkpoint}]].
references:
  - https://www.kubernetes.io/docs/concepts/scheduling-eviction/node-pressure-eviction/
example: {origin: synthetic, cites: Evicted, lookalike: cancelled}
