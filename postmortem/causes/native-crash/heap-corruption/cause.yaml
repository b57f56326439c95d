title: Native code corrupted the process's heap
category: native-crash
precision: vague
action: investigate
match:
  - text: double free or corruption
  - text: "free(): double free"
  - text: "free(): invalid"
  - text: "malloc(): "
    pattern: 'malloc\(\): (invalid|corrupted|memory corruption|unaligned|unsorted|smallbin|mismatching|largebin)'
  - text: "malloc_consolidate(): "
  - text: "realloc(): invalid"
  - text: "munmap_chunk(): invalid pointer"
  - text: corrupted size vs. prev_size
  - text: corrupted double-linked list
  - text: "free(): corrupted unsorted"
  - text: stack smashing detected
  - text: buffer overflow detected ***
  - text: pointer being freed was not allocated
  - text: Attempt to free invalid pointer
explains: [native-crash]
summary: "{who} was aborted because native code had corrupted its memory"
why: >
  A C or C++ library wrote outside its buffer, or freed one twice. The allocator notices only later, so the place of the
  abort need not be that of the bug.
steps:
  - >-
    Set `PYTHONFAULTHANDLER=1` to see which library was running, and try `num_workers=0` to tell decoders from the
    model.
  - >-
    Rebuild compiled extensions against the installed PyTorch. If it aborts during imports, change their order: two
    packages may bring the same library.
  - If it aborts only at exit, call `torch.distributed.destroy_process_group()` before the program ends.
  - To find the write, run one rank under AddressSanitizer or Valgrind.
references:
  - https://github.com/pytorch/pytorch/issues/2542
example: {origin: synthetic, ranks: [1], cites: double free, lookalike: native-crash}
