title: The parallel layout needs more GPUs than the job has
category: parallel-usage
scope: job
confidence: medium
action: fix
match:
  - text: exceeds the total number of available
    pattern: number of required \w+ exceeds
    exception: Error
  - text: "ValueError: The number of required GPUs exceeds"
  - text: is larger than the number of available GPUs
  - text: than max local gpu count
  - text: less than or equal to the number of visible devices
values:
  - '[Ww]orld[ _]size \((?P<asked>\d+)\)'
  - (available GPUs|gpu count|visible devices) \((?P<present>\d+)\)
summary: "the parallel sizes need more GPUs than are visible[[: {asked} against {present}]]"
why: >
  vLLM starts one worker for each GPU of tensor-parallel size × pipeline-parallel size. Without a cluster behind it, all
  must be on this node.
steps:
  - Lower the parallel sizes[[ until their product is at most {present}]], or ask for more GPUs.
  - Check `CUDA_VISIBLE_DEVICES` and the container's GPU settings.
  - Across nodes, start Ray on each, check the total in `ray status`, and pass `--distributed-executor-backend ray`.
references:
  - https://github.com/vllm-project/vllm/issues/7107
  - https://github.com/vllm-project/vllm/issues/15217
example: {origin: synthetic, cites: "available GPUs (2)", lookalike: finished}
