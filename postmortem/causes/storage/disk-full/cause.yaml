title: A file system is full
category: storage
action: fix
match:
  - text: No space left on device
    unless: /dev/shm|</torch_|/torch_\d|[Ss]hared memory|shm_open|sem_open|inotify|[Ww]atch limit|NCCL WARN
  - text: Not enough disk space. Needed
  - text: database or disk is full
  - text: There is not enough space on the disk
  - text: "kind: StorageFull"
values:
  - '(?:device|exceeded|denied|system|handle|error|connected|exists|empty|directory): ''(?P<path>[\w./-]+)'''
explains: [checkpoint-write-failed, distributed-checkpoint-failed, dataset-generation-failed]
summary: "{who} ran out of disk space[[ writing {path}]]"
why: >
  The file system has no free blocks or no free inodes. Checkpoints, the caches of models and datasets, and core dumps
  are what usually fills it.
steps:
  - Find the full one[[ on {hosts}]] with `df -h` and `df -i`[[; it holds {path}]].
  - Delete old checkpoints, and any that was being written. Limit how many are kept.
  - Move the output folder, `HF_HOME` and `TMPDIR` to a larger volume. In a container, write to a mounted volume.
checks: [disk-space]
references:
  - https://github.com/python/cpython/blob/main/Doc/library/errno.rst
  - https://github.com/huggingface/transformers/issues/12507
example: {origin: synthetic, ranks: [1], cites: No space left, lookalike: finished}
