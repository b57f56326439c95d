title: Ray's head node could not be reached
category: rendezvous
precision: vague
scope: outside
confidence: medium
action: investigate
match:
  - text: Failed to connect to GCS
    exception: (RuntimeError|ConnectionError)$
  - text: Could not find any running Ray instance
summary: the job could not connect to a Ray cluster
why: >
  No Ray head answered at the given address. It was not started, has died, or the address names another port.
steps:
  - Run `ray status` on the head, and read `gcs_server.out` in Ray's log folder there.
  - >-
    Point `RAY_ADDRESS` or `ray.init(address=...)` at the head's GCS port, 6379 by default, not at the dashboard's 8265.
references:
  - https://github.com/ray-project/ray/issues/42136
example: {origin: synthetic, cites: "Failed to connect to GCS", lookalike: finished}
