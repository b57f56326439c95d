title: The number of ranks does not fit the parallel layout
category: parallel-usage
scope: job
action: fix
match:
  - text: is not divisible by
    pattern: (?i)world[ _]size:? \(?\d+\)? is not divisible
  - text: is not divisible by
    frame: deepspeed/utils/groups\.py
  - text: Mesh should not be bigger than default world
  - text: Invalid parallel dims
  - text: is not equal to tensor_model_parallel_size
  - text: must be divisible by
    pattern: (?i)world[ _]size:? \(?\d+\)? must be divisible
  - text: should be divisible by
    pattern: (?i)world[ _]size:? \(?\d+\)? should be divisible
  - text: ParallelismConfig total_size
    pattern: does not match
  - text: must divide distributed world size
  - text: GPUs per node is not divisible by
  - text: Loading a checkpoint for MP=
    pattern: MP=[1-9]
values:
  - (?i)world[ _]size:? (is )?\(?(?P<world>\d+)
summary: the number of ranks[[, {world},]] does not fit the parallel sizes that were asked for
why: >
  The ranks are laid out as a grid, so their number must be the product of the tensor, pipeline, context and
  data-parallel sizes.
steps:
  - >-
    Launch a multiple of the model-parallel sizes' product, or lower those sizes. A device mesh's shape must multiply to
    the world size.
  - >-
    If the world size[[ of {world}]] is smaller than you meant, check `--nnodes` and `--nproc-per-node`. A script
    started with plain `python` has one rank.
references:
  - https://github.com/NVIDIA/Megatron-LM/blob/main/megatron/core/parallel_state.py
  - https://github.com/pytorch/pytorch/blob/main/torch/distributed/device_mesh.py
example: {origin: synthetic, cites: "world_size (4)", lookalike: uncaught-exception}
