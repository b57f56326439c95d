title: PyTorch loaded an NVIDIA library of another version than its own
category: environment
scope: job
action: fix
match:
  - text: undefined symbol
    pattern: "^(?=.*undefined symbol: _*(nccl[A-Z]|nvJitLink|libcu(blas|sparse|solver|dart|pti|fft)\\w*\\.so|\
      cublas[A-Z]|cuda[A-Z]\\w+, version))(?:^[: ]*[\\w.]*(Error|Exception)|symbol lookup error|\
      relocation error|^[: ]*/\\S+\\.so[\\d.]*: undefined)"
  - text: not defined in file libcu
    unless: libcudnn|Warning
  - text: not defined in file libnvJitLink
    unless: Warning
  - text: Mismatched NCCL version detected
values:
  - symbol:? (?P<symbol>\w+)
summary: PyTorch found an NVIDIA library of the wrong version[[, which lacks `{symbol}`]]
why: >
  PyTorch's wheels bring their own NCCL, cuBLAS and nvJitLink as `nvidia-*` packages. An older copy on `LD_LIBRARY_PATH`
  is loaded first, or another package has replaced one of them.
steps:
  - "Run without the other copy: `unset LD_LIBRARY_PATH LD_PRELOAD`, and load no CUDA or NCCL module."
  - >-
    Run `python -m pip check`, and look in `pip list | grep nvidia` for packages of two CUDA versions. If there are any,
    install PyTorch into a fresh environment.
  - "`LD_DEBUG=libs python -c 'import torch' 2>&1 | grep 'calling init'` shows which files are loaded."
checks: [installation]
references:
  - https://github.com/pytorch/pytorch/issues/111469
  - https://github.com/pytorch/pytorch/issues/152783
example: {origin: synthetic, cites: undefined symbol, lookalike: extension-abi-mismatch}
