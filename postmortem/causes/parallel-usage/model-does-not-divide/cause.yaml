title: A dimension of the model does not divide by a parallel size
category: parallel-usage
scope: job
action: fix
match:
  - text: divisible by
    pattern: (?i)(be|not|evenly) divisible by (the )?`?((tensor|pipeline|expert|context|sequence)[ _-](model|par))
    unless: (?i)world[ _]size:? \(?\d+\)? (is|must|should)|batch.size|\{|warn|seq\w*.len
  - text: divisible by
    pattern: (?i)(be|not|evenly) divisible by (the )?`?(virtual.pipeline|[tesp]p[ _](size|degree|world))
    unless: (?i)world[ _]size:? \(?\d+\)? (is|must|should)|batch.size|\{|warn
  - text: must be divisible pipeline model parallel
  - text: divisible number of layers per virtual
  - text: must be a multiple of tensor_model_parallel_size
  - text: is not divisible by
    pattern: 'Error: \d+ is not divisible by \d+'
    frame: :ensure_divisibility$
  - text: is not aligned with the quantized weight shape
  - text: caused by too large tensor parallel size
  - text: is not divisible by weight quantization block
values:
  - (?P<what>attention heads|num_attention_heads|num_query_groups|num_moe_experts|num_layers) \((?P<size>\d+)\)
  - parallel[ _]size \((?P<parts>\d+)\)
summary: "the model cannot be split evenly[[ {parts} ways]] for parallelism[[; {what}: {size}]]"
why: >
  Tensor parallelism gives each rank an equal share of the attention heads and hidden units, pipeline parallelism of the
  layers, and expert parallelism of the experts. Quantised weights must also split into whole blocks.
steps:
  - >-
    Choose a parallel size that divides the dimension in the message[[ ({size})]]. The tensor-parallel size must suit
    the key-value heads too.
  - Use the remaining GPUs for data or pipeline parallelism.
references:
  - https://github.com/vllm-project/vllm/issues/2652
  - https://github.com/NVIDIA/Megatron-LM/blob/main/megatron/core/transformer/transformer_config.py
example: {origin: synthetic, cites: "attention heads (28)", lookalike: uncaught-exception}
