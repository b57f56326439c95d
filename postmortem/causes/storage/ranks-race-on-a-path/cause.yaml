title: Several processes created, renamed or deleted the same path
category: storage
scope: job
confidence: medium
action: fix
match:
  - text: File exists
    exception: Error$
    pattern: Errno 17\]
    unless: "[./_]triton|triton[_/-]?cache|torchinductor|torch_extensions|inductor[_/-]cache|/dev/shm"
  - text: Directory not empty
    exception: Error$
    pattern: Errno 39\]
    unless: "[./_]triton|triton[_/-]?cache|torchinductor|torch_extensions|inductor[_/-]cache|pymp-"
  - text: No such file or directory
    exception: Error$
    pattern: "' -> '|tmp-checkpoint-"
    unless: "[./_]triton|triton[_/-]?cache|torchinductor|torch_extensions|inductor[_/-]cache"
  - text: No such file or directory
    exception: Error$
    frame: shutil\.py:(rmtree|_rmtree\w+)$
    unless: pymp-|[./_]triton|triton[_/-]?cache|torchinductor|torch_extensions|inductor[_/-]cache
values:
  - '(?:device|exceeded|denied|system|handle|error|connected|exists|empty|directory): ''(?P<path>[\w./-]+)'''
summary: "{who} found a path[[, {path},]] already made, moved or removed, most likely by another rank"
why: >
  Every rank runs the same script. When each one checks for a folder and then creates, renames or deletes it, the first
  succeeds and the others fail. What an earlier run left behind has the same effect.
steps:
  - Create folders with `os.makedirs(path, exist_ok=True)`.
  - >-
    Rename and delete on global rank 0 only, then call `dist.barrier()`. On a shared file system, local rank 0 is not
    enough: each node has one.
  - >-
    If the path holds `tmp-checkpoint`, upgrade transformers, whose Trainer had this race, and leave `save_on_each_node`
    off on shared storage.
references:
  - https://github.com/huggingface/transformers/pull/36094
  - https://github.com/huggingface/transformers/pull/28364
example: {origin: synthetic, cites: File exists, lookalike: finished}
