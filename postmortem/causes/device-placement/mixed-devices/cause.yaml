title: One operation got tensors on different devices
category: device-placement
scope: job
action: fix
match:
  - text: Expected all tensors to be on the same device
  - text: on the same device
    exception: Error$
    pattern: (?i)(must|expected|needs?|should|expects)\b[^.]{0,90} on the same device
    unless: same dtype|Expecting all tensors
  - text: to be on same device
    exception: Error$
  - text: input and window must be on the same device
  - text: indices should be either on cpu or on the same device
  - text: should be the same
    pattern: Input type \(torch\.(cuda\.\w+\) and \w+ type \(torch\.[A-Z]|[A-Z]\w+\) and \w+ type \(torch\.cuda)
  - text: should be the same
    pattern: Input type \((CUDA\w+\) and weight type \(CPU|CPU\w+\) and weight type \(CUDA)
  - text: tensors are not at the same device
  - text: arguments are located on different GPUs
  - text: to have the same device as tensor for argument
  - text: Expected object of device type
  - text: Expected object of backend
    pattern: backend (CPU but got backend CUDA|CUDA but got backend CPU)
  - text: is on CPU, but expected
    pattern: on GPU
  - text: Input, output and indices must be on the current device
  - text: but got device
    pattern: "[Ee]xpected device (cuda|cpu)"
  - text: device type for generator but found
  - text: cannot be accessed from Triton (cpu tensor?)
  - text: must be a CUDA tensor
    exception: Error$
  - text: to a storage on different device
  - text: found two different devices
    pattern: FakeTensor
values:
  - two devices, (?P<one>[\w:]+) and (?P<other>[\w:]+)
  - is on (?P<one>[\w:]+), different from other tensors on (?P<other>[\w:]+)
summary: "an operation[[ at {site}]] got tensors on different devices[[, {one} and {other}]]"
why: >
  `module.to(device)` moves only parameters and registered buffers. A tensor that is a plain attribute, such as a
  window or a mask, or that is made inside `forward`, stays on the CPU. Two different GPUs point to a fixed `cuda:0`,
  or to `device_map="auto"` in a job with several processes.
steps:
  - "Print `.device` of each tensor in the call[[ at {site}]]."
  - "If the stray one is a module's attribute, register it: `self.register_buffer(\"name\", tensor)`."
  - "Otherwise move it where it is used, with `.to(x.device)`, or make it there, with `device=x.device`."
  - If it fails in the optimizer after a resume, move the model to the GPU before loading the optimizer's state.
checks: [mixed-devices]
references:
  - https://github.com/pytorch/pytorch/blob/main/torch/nn/modules/module.py
example: {origin: synthetic, cites: same device, lookalike: tensor-dtypes-do-not-fit}
