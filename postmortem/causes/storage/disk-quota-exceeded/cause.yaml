title: A disk quota is used up
category: storage
action: fix
match:
  - text: Disk quota exceeded
  - text: "kind: FilesystemQuotaExceeded"
  - text: Errno 122]
values:
  - '(?:device|exceeded|denied|system|handle|error|connected|exists|empty|directory): ''(?P<path>[\w./-]+)'''
explains: [checkpoint-write-failed, distributed-checkpoint-failed, dataset-generation-failed]
summary: "{who} hit a disk quota[[ writing {path}]]"
why: >
  Your user, group or project may hold no more bytes or no more files, even if `df` shows room. Home folders have small
  quotas, and the caches of Hugging Face, Triton and wandb go there by default.
steps:
  - "Check both bytes and files: `quota -s`, `lfs quota -h -u $USER FOLDER` on Lustre, or `mmlsquota` on GPFS."
  - Point the output folder, `HF_HOME`, `TRITON_CACHE_DIR` and `WANDB_DIR` at scratch space.
  - Delete old checkpoints, and any that was being written.
checks: [disk-space]
references:
  - https://github.com/BSC-ES/autosubmit/issues/596
  - https://github.com/python/cpython/blob/main/Doc/library/errno.rst
example: {origin: synthetic, ranks: [1], cites: Disk quota exceeded, lookalike: uncaught-exception}
