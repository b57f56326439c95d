title: RDMA adapters could not be connected to each other
category: network
scope: job
action: fix
match:
  - text: Call to ibv_modify_qp failed
    unless: NCCL INFO|retrying|Cannot allocate memory
  - text: Attempted to connect incompatible devices
  - text: device is incompatible with the local
values:
  - on dev (?P<adapter>\w+)
explains: [nccl-system-error, nccl-internal-error]
summary: "NCCL could not set up an RDMA connection[[ on {adapter}]]"
why: >
  The two adapters have no path to each other. On RoCE the GID index is usually wrong; otherwise NCCL picked an adapter
  that belongs to another network, such as the one for storage.
steps:
  - From NCCL 2.21, unset `NCCL_IB_GID_INDEX`. Before that, set it to the RoCE v2 entry that `show_gids` lists.
  - Name only the compute fabric's adapters in `NCCL_IB_HCA`, all of one link type (see `ibstat`).
  - To confirm, run with `NCCL_IB_DISABLE=1`, which uses the much slower TCP.
checks: [collective-replay]
references:
  - https://docs.nvidia.com/deeplearning/nccl/user-guide/docs/troubleshooting/networking_troubleshooting.html
example: {origin: synthetic, cites: "ibv_modify_qp", lookalike: finished}
