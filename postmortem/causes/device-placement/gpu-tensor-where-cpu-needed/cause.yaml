title: A GPU tensor was given to code that needs host memory
category: device-placement
scope: job
confidence: medium
action: fix
match:
  - text: device type tensor to numpy
  - text: can't convert CUDA tensor to numpy
  - text: only dense CPU tensors can be pinned
    pattern: (?i)cuda
  - text: argument should be a 1D CPU int64 tensor
    pattern: cuda
summary: "a GPU tensor was given[[ at {site}]] to code that needs it on the CPU"
why: >
  NumPy, the libraries built on it and memory pinning work only on host memory, and PyTorch does not copy there by
  itself.
steps:
  - "Copy it first[[ at {site}]]: `x.detach().cpu()`, also for each tensor in a list."
  - If the DataLoader fails while pinning, have the dataset return CPU tensors, or set `pin_memory=False`.
references:
  - https://github.com/pytorch/pytorch/blob/main/torch/_tensor.py
example: {origin: synthetic, cites: to numpy, lookalike: uncaught-exception}
