title: Writing a checkpoint failed part of the way
category: storage
action: fix
match:
  - text: PytorchStreamWriter failed
  - text: unexpected pos
    pattern: unexpected pos \d+ vs \d+
  - text: "write(): fd"
    pattern: fd \d+ failed with
  - text: Error while serializing
    pattern: IoError|I/O error
  - text: "basic_ios::clear: iostream error"
    frame: torch/serialization\.py
  - text: File too large
    pattern: Errno 27\]
summary: "{who} could not finish writing a checkpoint[[ at {site}]]"
why: >
  The file system refused a write, and the writer does not always pass on the reason. Nearly always the disk or the
  quota is full; otherwise a network mount failed, or several ranks wrote one file.
steps:
  - Check the output folder[[ from {hosts}]] with `df -h`, `df -i` and your quota.
  - Delete the partial checkpoint, so that the next run does not resume from it.
  - >-
    Keep fewer checkpoints (`save_total_limit` in the Trainer). With Adam's state, one takes several times the size of
    the weights.
  - Let only one rank write each file.
checks: [disk-space]
references:
  - https://github.com/pytorch/pytorch/pull/175248
  - https://github.com/pytorch/pytorch/issues/10577
example: {origin: synthetic, ranks: [1], cites: file write failed, lookalike: uncaught-exception}
