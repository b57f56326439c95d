title: Ray's head node could not be reached
category: rendezvous
precision: vague
scope: outside
confidence: medium
action: investigate
match:
  - text: Failed to connect to GCS
    exception: (RuntimeError|ConnectionError)$
    sample:
      frames: [ray/_private/node.py:_init_gcs_client]
      raises: "RuntimeError: Failed to connect to GCS."
  - text: Could not find any running Ray instance
    sample: "ConnectionError: Could not find any running Ray instance. Please specify the one to connect to by setting `--address` flag or `RAY_ADDRESS` environment variable."
  - event: last_line
    pattern: 'Failed to (connect to GCS at|get cluster ID from GCS)'
    sample:
      - "[2026-03-09 14:20:05,475 W 4712 4712] gcs_rpc_client.h:148: Failed to connect to GCS at address 192.0.2.4:6379 within 5 seconds."
      - "[2026-03-09 14:20:35,479 W 4712 4712] gcs_client.cc:178: Failed to get cluster ID from GCS server: TimedOut"
  - text: "The current node timed out during startup"
    sample: "Exception: The current node timed out during startup. This could happen because some of the raylet failed to startup or the GCS has become overloaded."
summary: the job could not connect to a Ray cluster
why: >
  No Ray head answered at the given address. It was not started, has died, or the address names another port.
steps:
  - Run `ray status` on the head, and read `gcs_server.out` in Ray's log folder there.
  - >-
    Point `RAY_ADDRESS` or `ray.init(address="HOST:PORT")` at the head's GCS port, 6379 by default, not at the
    dashboard's 8265.
references:
  - https://github.com/ray-project/ray/blob/master/python/ray/_private/services.py
example: {origin: synthetic, cites: "Failed to connect to GCS", lookalike: finished}
