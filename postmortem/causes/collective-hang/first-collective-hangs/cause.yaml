title: The group's very first collective never completed
category: collective-hang
confidence: medium
action: investigate
match:
  - finding: hang
    where: {first_collective: true}
summary: "{waiters} timed out in {op}, the group's very first: nothing ever got through"
why: >
  The first collective is the first use of the path between the GPUs. If all ranks enter it and it never ends, that path
  is the likeliest fault: peer-to-peer copies behind an IOMMU or ACS within a host, or the wrong network between hosts.
steps:
  - include: evidence
  - when: [rank-0, not all-entered, not busy]
    do: >-
      Rank 0 is not seen to wait, and may still prepare or download data. Do that before the job, or raise the
      timeout[[ of {timeout}]]: `init_process_group(timeout=timedelta(hours=N))`, or Trainer's `ddp_timeout`.
  - "Try `NCCL_P2P_DISABLE=1`. If that helps, have the IOMMU and PCIe ACS settings checked."
  - when: [not all-entered, not busy, not rank-0]
    do: >-
      Not every rank is seen in the call. If one still loads its weights or data, raise the timeout[[ of {timeout}]]:
      `init_process_group(timeout=timedelta(hours=N))`, or Trainer's `ddp_timeout`.
  - "Try `NCCL_IB_DISABLE=1`, and set `NCCL_SOCKET_IFNAME` to an interface that all hosts share."
  - >-
    Check that each rank calls `torch.cuda.set_device(local_rank)` before its first collective.
    From PyTorch 2.15, also pass that GPU to `init_process_group` as `device_id`.
checks: [peer-copy, collective-replay, hosts]
references:
  - https://docs.nvidia.com/deeplearning/nccl/user-guide/docs/troubleshooting/networking_troubleshooting.html
  - https://github.com/NVIDIA/nccl/blob/master/docs/userguide/source/troubleshooting/gpu_troubleshooting.rst
example: {origin: synthetic, cites: "SeqNum=1,", lookalike: collective-timeout}
