title: Binary cross-entropy got a value outside 0 to 1
category: cuda-kernel
action: fix
match:
  - text: input_val >= zero && input_val <= one
  - text: target_val >= zero && target_val <= one
  - text: "*input >= 0. && *input <= 1."
explains: [device-side-assert, kernel-fault-xid, cuda-launch-failure,
  cuda-library-call-failed, cuda-library-out-of-memory, nccl-cuda-call-failed]
summary: "{who} gave binary cross-entropy a value that is not between 0 and 1"
why: >
  `BCELoss` takes probabilities. Raw logits and masks of 0 and 255 fail at once. A failure after many good steps
  means that the model's output became NaN.
steps:
  - Use `BCEWithLogitsLoss` on the raw outputs, and scale the targets to between 0 and 1.
  - If training ran for a while first, check the outputs with `torch.isfinite`, and lower the learning rate.
references:
  - https://github.com/pytorch/pytorch/blob/main/aten/src/ATen/native/cuda/Loss.cu
example: {origin: synthetic, cites: input_val, lookalike: class-label-out-of-range}
