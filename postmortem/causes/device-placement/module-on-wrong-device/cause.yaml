title: The model is not on the device that its parallel wrapper expects
category: device-placement
scope: job
action: fix
match:
  - text: module must have its parameters and buffers on device
  - text: input module must be on the same type of devices
  - text: device_ids and output_device arguments only work with
  - text: SyncBatchNorm layers only work with GPU modules
  - text: SyncBatchNorm expected input tensor to be on GPU
  - text: FSDP only supports single device modules
  - text: Inconsistent compute device and `device_id`
  - text: FSDP-managed module unexpectedly has parameters on
  - text: FSDP parameters should be materialized on CPU
  - text: precision on a different device than the one you're training on
values:
  - on device (?P<wanted>[\w:]+) \(device_ids\[0\]\) but found one of them on device. (?P<found>[\w:]+)
summary: "the model is not on the device that its parallel wrapper expects[[: {found}, not {wanted}]]"
why: >
  DataParallel, DDP and FSDP expect the whole model on one device, the first of `device_ids`. A model that was left on
  the CPU, moved to plain `cuda`, or spread by `device_map="auto"` is somewhere else.
steps:
  - Move the model before wrapping it, with `model.to(local_rank)`, and pass `device_ids=[local_rank]`.
  - With DataParallel, move it to `device_ids[0]`. With FSDP, pass `device_id=torch.cuda.current_device()`.
  - In a job with several processes, replace `device_map="auto"` by `device_map=local_rank`.
references:
  - https://github.com/pytorch/pytorch/blob/main/torch/nn/parallel/data_parallel.py
  - https://github.com/pytorch/pytorch/blob/main/torch/nn/parallel/distributed.py
example: {origin: synthetic, cites: parameters and buffers, lookalike: mixed-devices}
