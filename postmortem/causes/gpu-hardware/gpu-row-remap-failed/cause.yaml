title: A GPU could not retire its bad memory
category: gpu-hardware
action: drain
match:
  - finding: gpu_fault
    where: {code: 64}
explains: [gpu-uncorrectable-ecc, illegal-memory-access,
  cuda-launch-failure, cuda-launch-timeout, cuda-unknown-error, gpu-busy, kernel-fault-xid,
  cuda-library-call-failed, cuda-library-out-of-memory, nccl-cuda-call-failed]
summary: "{who} ran on a GPU[[ at {bus_id}]] that could not retire a bad row of memory (Xid 64)"
why: >
  After an ECC error the GPU swaps the bad row for a spare. This time it had none left, or could not record the swap,
  so the bad memory stays in use.
steps:
  - "Confirm it[[ on {hosts}]]: `nvidia-smi -q -d ROW_REMAPPER` shows `Remapping Failure Occurred`."
  - Send the output of `nvidia-bug-report.sh` to the vendor. Such a GPU usually has to be replaced.
checks: [gpu-health]
references:
  - https://docs.nvidia.com/deploy/xid-errors/analyzing-xid-catalog.html
  - https://facebookresearch.github.io/gcm/docs/GCM_Health_Checks/health_checks/check-nvidia-smi/row_remap
example: {origin: synthetic, ranks: [1], cites: Row Remapper, lookalike: collective-timeout}
