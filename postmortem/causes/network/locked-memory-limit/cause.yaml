title: The limit on locked memory is too low for RDMA
category: network
scope: job
action: fix
match:
  - text: Call to ibv_
    pattern: (?P<call>ibv_(reg_mr|create_[cq][qp])\w*) failed(?! with)
    unless: NCCL INFO
  - text: Call to ibv_
    pattern: (?P<call>ibv_\w+) failed with (error |12 )Cannot allocate memory
    unless: NCCL INFO
  - text: Please set max locked memory
    pattern: UCX +ERROR
explains: [nccl-system-error, nccl-internal-error]
summary: "the RDMA adapter could not pin memory[[ in {call}]], most likely because of the locked-memory limit"
why: >
  RDMA queues and buffers must be locked in RAM. Containers and batch jobs often inherit a limit of a few megabytes,
  however much memory is free.
steps:
  - Print `ulimit -l` inside the job. It should say `unlimited`.
  - >-
    Raise it: `--ulimit memlock=-1` for Docker, the `IPC_LOCK` capability on Kubernetes, `memlock` in
    `/etc/security/limits.conf` on a host.
  - >-
    SLURM passes on the login node's limit. Try `srun --propagate=NONE`, or ask for `LimitMEMLOCK=infinity` on slurmd.
checks: [locked-memory]
references:
  - https://docs.nvidia.com/deeplearning/nccl/user-guide/docs/troubleshooting/networking_troubleshooting.html
example: {origin: synthetic, cites: "ibv_reg_mr", lookalike: rdma-registration-failed}
