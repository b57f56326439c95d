title: A checkpoint or one of its shards is missing
category: storage
scope: job
confidence: medium
action: fix
match:
  - text: Can't find a valid checkpoint at
    pattern: Error
  - text: No valid checkpoint found in output directory
    pattern: Error
  - text: failed to resume from checkpoint
    pattern: Error
  - text: is not a distributed checkpoint
    pattern: Exception|Error
  - text: Checkpoint directory
    pattern: '(Exception|Error): Checkpoint directory \S+ does not exist'
  - text: not found
    pattern: "FileNotFoundError: Checkpoint (file|at) "
  - text: No such file or directory
    exception: (FileNotFound|OS)Error$
    unless_frame: 'torch/utils/data/_utils/fetch'
    pattern: >-
      (?x) directory:\s["']?[^'"\s]* (\.(pth?|ckpt|safetensors|distcp|pth\.tar) | pytorch_model[\w-]*\.bin | /\.metadata
      | /trainer_state\.json | /checkpoint[-_]\d+/[\w./-]+) (["'\s]|$)
    unless: "' -> '|[./_]triton|triton[_/-]?cache|torchinductor|torch_extensions|inductor[_/-]cache"
values:
  - '(?:device|exceeded|denied|system|handle|error|connected|exists|empty|directory): ''(?P<path>[\w./-]+)'''
explains: [distributed-checkpoint-failed]
summary: "{who} cannot find a checkpoint file[[: {path}]]"
why: >
  The path is wrong, or the save never finished. With several nodes and no shared folder, each node holds only the files
  that its own ranks wrote.
steps:
  - List the folder on every node[[, looking for {path}]], and compare it with an earlier checkpoint.
  - Save to a file system that all nodes share, or copy all shards to each node.
  - If one rank saves and the others load in the same run, put `dist.barrier()` between the two.
  - On a first run, leave out the option to resume.
references:
  - https://github.com/deepspeedai/DeepSpeed/issues/2319
  - https://github.com/mosaicml/composer/issues/2326
example: {origin: synthetic, cites: "model.pt", lookalike: finished}
