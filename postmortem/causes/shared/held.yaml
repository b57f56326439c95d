# For a process whose stack is known: what follows from what holds it. A report takes the first three that apply.
- when: [stack-dataloader]
  do: >-
    Find the sample or the file on which the DataLoader stalls. `DataLoader(timeout=300)` turns such a wait into an
    error, and `num_workers=0` shows whether it needs the workers at all.
- when: [stack-dataloader]
  do: >-
    If a worker waits for a lock, it may have been forked while another thread held that. Open files and clients inside
    the worker, or pass `multiprocessing_context="spawn"`.
- when: [stack-file]
  do: >-
    See whether that file or its file system answers[[ on {hosts}]], and, for a pipe, whether its other end is alive.
- when: [stack-uninterruptible]
  do: >-
    Such a sleep is mostly in a network file system or in the GPU's driver. Read `dmesg -T`[[ on {hosts}]], and tell your
    admins: the process cannot be killed until the kernel lets go of it.
- when: [stack-stopped]
  do: >-
    Let it go on with `kill -CONT {pid}`[[ on {hosts}]]. Then find what stopped it: a debugger, a profiler, or a read
    from the terminal in the background.
- when: [stack-gil]
  do: >-
    Find the call[[ at {site}]] that stays in C without releasing the GIL: a regular expression, an extension, or
    `ctypes.PyDLL`.
- when: [stack-sleep]
  do: "See what the sleep[[ at {site}]] waits for. If it is in a loop that polls or retries, give that loop a limit."
- when: [stack-lock or stack-queue]
  do: >-
    Find the thread or process that should release it or fill it, and whether that has died. Give the wait a timeout.
- when: [stack-socket]
  do: "Give the request[[ at {site}]] a timeout, and keep downloads and uploads out of the training loop."
- when: [stack-subprocess]
  do: "See what its child is doing: `ps -o pid,stat,wchan,cmd --ppid {pid}`[[ on {hosts}]]."
- when: [stack-compiler]
  do: >-
    Compile once before the job, and keep the cache on a local disk. A killed build leaves a `lock` file under
    `~/.cache/torch_extensions`, for which the next waits for ever.
- when: [stack-debugger]
  do: "Remove the breakpoint[[ at {site}]], or use `torch.distributed.breakpoint()`, which stops all ranks."
- when: [stack-gone]
  do: Find why it ended without an error. Most often it ran out of batches before the others, or called `sys.exit`.
