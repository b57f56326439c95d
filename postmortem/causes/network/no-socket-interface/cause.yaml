title: NCCL found no network interface to use
category: network
scope: job
action: fix
match:
  - text: no socket interface found
  - text: "NET/Socket : no interface found"
  - text: No usable listening interface found
  - text: "NET/IB : No IP interface found"
  - text: verify NCCL_OOB_NET_IFNAME
explains: [nccl-system-error, nccl-internal-error, nccl-invalid-usage]
summary: NCCL found no network interface to use
why: >
  NCCL needs an IP interface to start, even on one node or over InfiniBand. Nearly always `NCCL_SOCKET_IFNAME` was
  copied from another cluster, and matches nothing here.
steps:
  - Compare `NCCL_SOCKET_IFNAME` with `ip -br addr`, inside the job's container and on every node.
  - >-
    Unset it, or name an interface that is up and has an address. It may also be set in `/etc/nccl.conf` or
    `.deepspeed_env`.
checks: [network-interface]
references:
  - https://docs.nvidia.com/deeplearning/nccl/user-guide/docs/troubleshooting/networking_troubleshooting.html
example: {origin: synthetic, cites: "no socket interface", lookalike: finished}
