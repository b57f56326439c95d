title: NCCL's set-up of a communicator never ended
category: collective-hang
confidence: medium
scope: outside
action: investigate
match:
  - finding: stalled_setup
    where: {until_time_limit: true}
summary: "{waiters} began NCCL's set-up and never finished it; the time limit ended the job"
why: >
  To set up a communicator, every member connects to the others over a socket, on an interface that NCCL picks by itself.
  The watchdog does not cover that call, so if a member never comes or cannot be reached, the others wait without a word.
steps:
  - >-
    Compare the `Bootstrap: Using` lines of the hosts. If they name networks that do not reach one another, set
    `NCCL_SOCKET_IFNAME` to an interface that all share.
  - Check that no firewall stands between the hosts. NCCL listens on ports of its own, not only on `MASTER_PORT`.
  - "On one host, try `NCCL_P2P_DISABLE=1`. If that helps, have the IOMMU and PCIe ACS settings checked."
  - Check that every rank calls `new_group`, and the first collective, in the same order.
  - Do not raise the time limit, unless the job had worked for most of it and only then began this set-up.
checks: [network-interface, collective-replay, hosts]
references:
  - https://github.com/NVIDIA/nccl/blob/master/src/init.cc
  - https://github.com/NVIDIA/nccl/issues/377
example: {origin: synthetic, cites: Init START, lookalike: time-limit}
