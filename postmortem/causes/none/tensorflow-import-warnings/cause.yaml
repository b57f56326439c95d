title: TensorFlow complained while it was imported
category: none
role: noise
action: none
match:
  - text: Attempting to register factory for plugin
  - text: computation placer already registered
  - text: "TF-TRT Warning:"
  - text: Could not load dynamic library
    pattern: dlerror
  - text: Could not find cuda drivers on your machine
  - text: failed call to cuInit
    pattern: tensorflow/|xla/|cuda_(driver|platform)\.cc
summary: "TensorFlow complained while it was imported"
why: >
  TensorBoard and transformers import TensorFlow if it is installed. Its errors about CUDA libraries concern TensorFlow
  alone, and not PyTorch.
steps:
  - "To silence it, uninstall TensorFlow from the job's environment if nothing needs it."
references:
  - https://github.com/tensorflow/tensorflow/issues/62075
example: {origin: synthetic, cites: "cuDNN factory", lookalike: uncaught-exception}
