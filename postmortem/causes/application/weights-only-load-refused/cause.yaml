title: torch.load refused a checkpoint that holds more than weights
category: application
scope: job
confidence: medium
action: fix
match:
  - text: Weights only load failed
    unless: Unsupported operand (0|60|118)\b
    sample: >-
      _pickle.UnpicklingError: Weights only load failed. This file can still be loaded, to do so you have two options
    not: |
      _pickle.UnpicklingError: Weights only load failed.
      WeightsUnpickler error: Unsupported operand 60
  - text:
      - was not an allowed global by default
      - with TorchScript archives passed to
    sample:
      - "WeightsUnpickler error: Unsupported global: GLOBAL argparse.Namespace was not an allowed global by default."
      - "RuntimeError: Cannot use ``weights_only=True`` with TorchScript archives passed to ``torch.load``."
values:
  - GLOBAL (?P<name>[\w.]+) was
summary: "`torch.load` refused a file that holds other objects than tensors[[, such as `{name}`]]"
why: >
  Since PyTorch 2.6, `torch.load` defaults to `weights_only=True` and builds only tensors and simple types. Older
  checkpoints, and those with arguments or NumPy's random state, need more.
steps:
  - "Allow the types that you expect before loading: `torch.serialization.add_safe_globals([TYPE])`[[, here `{name}`]]."
  - If a library makes the call, upgrade it to a release that supports PyTorch 2.6.
  - >-
    Only if you trust the file, since it can then run code: pass `weights_only=False`, or set
    `TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD=1`.
references:
  - https://github.com/pytorch/pytorch/blob/main/torch/serialization.py
example: {origin: synthetic, cites: Weights only load failed, lookalike: finished}
