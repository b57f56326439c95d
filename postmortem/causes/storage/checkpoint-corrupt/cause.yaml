title: A checkpoint is truncated or is no checkpoint
category: storage
scope: job
action: fix
match:
  - text: PytorchStreamReader failed
  - text: Error while deserializing header
  - text: Invalid magic number; corrupt file
  - text: The file might be corrupted
  - text: storage has wrong size
  - text: storage has wrong byte size
  - text: Checkpoint integrity verification failed
  - text: invalid load key
    frame: torch/serialization\.py
    unless_frame: torch/utils/data/_utils/fetch|torch/distributed/distributed_c10d
  - text: Ran out of input
    frame: torch/serialization\.py
    unless_frame: torch/utils/data/_utils/fetch|torch/distributed/distributed_c10d
  - text: pickle data was truncated
    frame: torch/serialization\.py
    unless_frame: torch/utils/data/_utils/fetch|torch/distributed/distributed_c10d
  - text: Unsupported operand
    pattern: Unsupported operand (0|60|118)\b
  - text: Invalid argument
    frame: torch/serialization\.py:load\n.*serialization\.py:__init__
    pattern: Errno 22
  - text: Unable to load weights from pytorch checkpoint file
  - text: You seem to have cloned a repository without having git-lfs
summary: "{who} read a checkpoint that is truncated or damaged[[, at {site}]]"
why: >
  The save or download was interrupted, several ranks wrote the same file, or one read it while another was still
  writing. A file of a few hundred bytes is a Git LFS pointer or an error page.
steps:
  - >-
    Compare the file's size with its source or with earlier checkpoints, and look at its start: `head -c 200 FILE |
    xxd`.
  - Download it again (`git lfs pull` for a pointer), or resume from the checkpoint before.
  - >-
    Save from one rank to a temporary name, rename it with `os.replace`, and call `dist.barrier()` before any rank reads
    it.
references:
  - https://github.com/pytorch/pytorch/blob/main/torch/serialization.py
  - https://github.com/lyogavin/airllm/issues/137
example: {origin: synthetic, cites: failed finding central directory, lookalike: corrupt-data-record}
