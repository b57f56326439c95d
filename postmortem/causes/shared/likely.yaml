# For ranks that waited: the likeliest reasons for this operation at this point. A report takes the first three.
- when: [all-entered, not at-start, not gloo]
  do: >-
    All members made the call, so suspect a GPU or the network first. Analyse each host's `dmesg -T` together with these
    logs, and run again with `NCCL_DEBUG=WARN`.
- when: [at-start, barrier or broadcast, not all-entered, not busy]
  do: &slow-start >-
    This early, one rank may still prepare or download data, or work through its share of it. Do that before the job, or
    raise the timeout[[ of {timeout}]]: `init_process_group(timeout=timedelta(hours=N))`, or Trainer's `ddp_timeout`.
- when: [at-start, not gloo, not straggler or first-calls]
  do: >-
    Test the path between the GPUs. If `NCCL_P2P_DISABLE=1` helps, have the IOMMU and PCIe ACS turned off. Across hosts,
    set `NCCL_SOCKET_IFNAME`, and try `NCCL_IB_DISABLE=1`.
- when: [at-start, not barrier, not broadcast, not all-entered, not busy]
  do: *slow-start
- when: [at-start, not gloo, not straggler or first-calls]
  do: >-
    Check that each rank calls `torch.cuda.set_device(local_rank)` before its first collective, and has its own GPU.
    From PyTorch 2.15, also pass that GPU to `init_process_group` as `device_id`.
- when: [barrier or straggler, barrier or rank-0, not at-start, not all-entered, not busy, not on-gpu, not slower]
  do: >-
    Such a wait is often for a rank that evaluates, saves or prepares data alone. Share that work, or raise the
    timeout[[ of {timeout}]]: `init_process_group(timeout=timedelta(hours=N))`, or Trainer's `ddp_timeout`.
- when: [barrier or small-gather, not at-start, not all-entered, not logging or straggler, not busy, not on-gpu]
  do: >-
    So small a collective mostly carries a metric or a flag. Check that every rank logs, evaluates and saves at the same
    steps, and that none of it stands under `if rank == 0`.
- when: [parameters, not module-order, not slower, not on-gpu]
  do: >-
    FSDP and ZeRO-3 gather parameters for each module that runs, and for `state_dict()`. Check that no rank saves or
    evaluates alone, and that all run the same modules. Under ZeRO-3, mark experts with `set_z3_leaf_modules`.
- when: [broadcast, not at-start, not all-entered]
  do: >-
    DDP broadcasts in each forward pass, and trainers do when they save. Check that no rank runs the wrapped model or a
    save alone. Accelerate also broadcasts each batch of a streamed dataset: try `dispatch_batches=False`.
- when: [not transfer, not all-to-all, not at-start, not at-last-step, not epoch-end, not left-the-loop, not out-of-data,
         not on-gpu, not slower, not skipping, not busy]
  do: >-
    Check that all ranks get equally many batches, above all from a streamed dataset, and that none decides by
    itself to skip a batch or a layer, to save or to evaluate.
- when: [not transfer or straggler, not all-to-all or straggler, not barrier, not straggler or not rank-0, not at-start,
         not all-entered, not on-gpu, not busy, not slower, not blocked-watchdog, not deepep]
  do: >-
    If a rank was only slow, on a large sample or in an evaluation or a save, raise the timeout[[ of {timeout}]]:
    `init_process_group(timeout=timedelta(hours=N))`, or Trainer's `ddp_timeout`. Subgroups need their own, in
    `new_group(timeout=timedelta(hours=N))`.
- when: [all-to-all, not on-gpu]
  do: >-
    Check that the split sizes agree between each sender and receiver, and that a rank whose experts got no tokens still
    makes the call, in the backward pass too.
- when: [transfer, not unequal-sizes, not on-gpu]
  do: Check that neighbouring stages agree on the number of micro-batches, and on the shapes that they send.
