# For ranks that waited: what follows from what the job was doing. A report takes the first three that apply.
- when: [npu]
  pattern: Getting socket times out
  do: >-
    HCCL gives the ranks 120 s to connect. If one is only slow to get there, raise `HCCL_CONNECT_TIMEOUT` on all. Else
    test the links between the NPUs with `hccn_tool`, and check that TLS is set alike on all of them.
- when: [npu]
  do: >-
    Find the rank with an earlier error of its own, or with none: read each host's `~/ascend/log/debug/plog`. HCCL's own
    limit for a collective is `HCCL_EXEC_TIMEOUT`.
- when: [deepep]
  do: >-
    DeepEP waits for about 100 s, whatever the process group's timeout is. A rank that compiles a kernel or loads a batch
    can take longer: warm the kernels up on every rank, or put a barrier before the dispatch.
- when: [on-gpu]
  do: >-
    The rank is held up on its GPU, and not in Python. Read `dmesg -T`[[ on {hosts}]] for an Xid or an NVLink error, and
    analyse it together with these logs.
- when: [on-gpu]
  do: If it follows one GPU from run to run, suspect that GPU or its links. If it follows one batch, suspect a kernel.
- when: [skipping, not on-gpu]
  do: >-
    A rank that alone skips a batch, or a part of the model, leaves out its collectives. Decide together, with an
    all-reduce of the flag, or run it with a dummy input and weigh its loss with 0.
- when: [module-order]
  do: >-
    Under ZeRO-3 all ranks must run the same modules in the same order. Mark a mixture of experts, or another block that
    depends on the data, as a leaf: `deepspeed.utils.set_z3_leaf_modules(model, [Block])`. Or use ZeRO-2.
- when: [unequal-sizes]
  do: >-
    Give all members of the group tensors of one shape. With tensor or sequence parallelism they must get the same
    batch, padded to the same length.
- when: [left-the-loop or out-of-data]
  do: &equal-batches >-
    Give all ranks equally many batches: `DistributedSampler` with `drop_last=True`, or a fixed number of steps for a
    streamed or filtered dataset. For uneven inputs, wrap DDP's loop in `with model.join():`.
- when: [saving, diverged or not straggler, diverged or rank-0]
  do: >-
    Run the save on every rank, and not under `if rank == 0`: with FSDP, DeepSpeed, Accelerate or Lightning,
    `state_dict()`, `full_tensor()`, `save_state()` and `save_checkpoint()` are collectives. Only the writing of the file
    belongs to one rank.
- when: [saving, not diverged, not on-gpu]
  do: >-
    See whether the checkpoint's file system is full, slow or hung. Sharded or asynchronous saves
    (`torch.distributed.checkpoint`) keep the other ranks from waiting for one writer.
- when: [logging, not straggler]
  do: >-
    Logging that reduces is a collective: `self.log(NAME, VALUE, sync_dist=True)`, a torchmetrics `compute()`,
    `gather()`. Call it on every rank, with the same keys, or log with `rank_zero_only=True` and without `sync_dist`.
- when: [evaluating, not on-gpu]
  do: >-
    Run the evaluation on every rank, with equally many batches and the same metrics. To evaluate on rank 0 alone, use
    the unwrapped `model.module`, and nothing that gathers: `trainer.evaluate()` does.
- when: [preparing-data, not on-gpu]
  do: >-
    Prepare and cache the dataset in a run of its own, before the job, so that no rank waits while another tokenises.
- when: [loading, not on-gpu]
  do: Download the weights before the job, and put them on a fast disk, so that all ranks are ready at about one time.
- when: [generating, not on-gpu, not serving]
  do: >-
    Share that work among all ranks, or do it after `destroy_process_group()`. A sharded model must generate on every
    rank, with `synced_gpus=True`.
- when: [compiling, not on-gpu]
  do: >-
    Build the kernels once before the job, and keep their cache on a local disk. Remove a stale `lock` file under
    `~/.cache/torch_extensions`.
- when: [busy, not diverged, not all-entered, not on-gpu, not serving, not deepep]
  do: >-
    If that work is only slow, raise the timeout[[ of {timeout}]]: `init_process_group(timeout=timedelta(hours=N))`, or
    Trainer's `ddp_timeout`, or Accelerate's `InitProcessGroupKwargs`, or Lightning's
    `DDPStrategy(timeout=timedelta(hours=N))`.
- when: [at-last-step or epoch-end, not left-the-loop, not out-of-data, not skipping, not saving, not on-gpu]
  do: *equal-batches
- when: [ahead, not skipping]
  do: >-
    Find the step in which {blamed} left out `backward()`: a `continue` on a bad batch, a caught exception, or a step
    that returns no loss. All ranks must take such a branch together.
- when: [slower-data]
  do: >-
    Find why that rank's data came ever later: a shard with larger samples, a slow or filling disk, or loader workers
    that leak memory until the host swaps.
- when: [slower, not slower-data, not diverged]
  do: >-
    Find what slowed the steps before the stall. Log each rank's time for data and for compute, and watch memory, disk
    and GPU clocks on the hosts.
- when: [blocked-watchdog]
  do: >-
    Find what froze the processes themselves: a suspended job or machine, swapping, a dead file system, or a hung CUDA
    call. Read `dmesg -T` on the hosts for that time.
