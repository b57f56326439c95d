title: DeepSpeed cannot build some optional operators
category: none
role: noise
action: none
match:
  - text: requires the dev libaio
  - text: "async_io: please install the"
  - text: If libaio is already installed
  - text: Please specify the CUTLASS repo directory
  - text: sparse_attn requires a torch version
  - text: using untested triton version
  - text: cannot find -laio
  - text: "collect2: error: ld returned"
  - text: cannot find -lcufile
  - text: "libcufile.so: undefined reference to"
summary: "DeepSpeed cannot build some optional operators"
why: >
  On import, DeepSpeed probes which of its operators it could compile, and prints warnings and linker errors for the
  rest. A job that needs one of them fails later, with an exception.
steps:
  - "Ignore it, unless the job offloads to NVMe. Then install `libaio-dev`, and check with `ds_report`."
references:
  - https://github.com/deepspeedai/DeepSpeed/blob/master/op_builder/async_io.py
  - https://github.com/deepspeedai/DeepSpeed/blob/master/op_builder/gds.py
example: {origin: synthetic, cites: "libaio", lookalike: uncaught-exception}
