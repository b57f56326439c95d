title: A transfer over EFA or Slingshot failed
category: network
precision: vague
scope: outside
confidence: medium
action: investigate
match:
  - text: completed with error
    pattern: NET/OFI
  - text: NET/OFI Unable to
    pattern: Unable to (read from|retrieve completion|post)
  - text: Unresponsive receiver
  - text: Libfabric EFA provider has encountered an internal error
explains: [lost-peer, nccl-system-error]
summary: a transfer through libfabric (EFA or Slingshot) failed
why: >
  The other end did not answer or refused the message. Its process or node had died, or the fabric does not let the
  traffic through.
steps:
  - Look for an earlier error on the other nodes.
  - >-
    On EFA, if it never worked: all instances need one subnet, and a security group that allows all traffic to and from
    itself.
  - >-
    On Slingshot, use the site's settings, such as `FI_MR_CACHE_MONITOR=userfaultfd` and a larger
    `FI_CXI_DEFAULT_CQ_SIZE`.
checks: [collective-replay, hosts]
references:
  - https://github.com/ofiwg/libfabric/pull/8889
  - https://docs.isambard.ac.uk/user-documentation/guides/example-data/nccl/env_vars.sh
example: {origin: synthetic, cites: "completed with error", lookalike: gpu-out-of-memory}
