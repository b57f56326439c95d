title: A collective got a tensor on a device that its backend does not serve
category: device-placement
scope: job
action: fix
match:
  - text: No backend type associated with device type
  - text: Tensors must be CUDA and dense
  - text: but backend constrained to
    pattern: Tensor found on device
  - text: Tensors must be on distinct GPU devices
  - text: Expecting all tensors on the same device
  - text: while the `Accelerator` is configured for
summary: "a collective[[ at {site}]] got a tensor on a device that its backend does not serve"
why: >
  NCCL moves only dense tensors on the rank's own GPU. Metrics, counters and offloaded weights are the usual strays,
  since they are made on the CPU.
steps:
  - "Move the tensor to the rank's GPU before the call[[ at {site}]]: `x.to(torch.cuda.current_device())`."
  - With Lightning's `sync_dist=True` or TorchMetrics, keep the value or the metric on `self.device`.
  - 'To reduce CPU tensors as well, use `init_process_group("cpu:gloo,cuda:nccl")`.'
references:
  - https://github.com/pytorch/examples/pull/1034
  - https://github.com/rwth-i6/returnn/pull/1351
example: {origin: synthetic, cites: No backend type, lookalike: mixed-devices}
