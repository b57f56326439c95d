title: The program ended without destroying its process group
category: none
role: noise
action: none
match:
  - text: destroy_process_group() was not called
  - text: process group has NOT been destroyed
summary: "The program ended without destroying its process group"
why: >
  PyTorch 2.4 and later warn of this at every exit that skips the call, including each exit by an exception.
steps:
  - "To silence it, call `dist.destroy_process_group()` at the end of the program."
references:
  - https://github.com/pytorch/pytorch/issues/126275
example: {origin: synthetic, cites: "was not called", lookalike: uncaught-exception}
