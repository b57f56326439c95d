title: A spawned process lost its parent while starting
category: undetermined
role: consequence
scope: outside
confidence: low
explains: [lost-peer]
action: investigate
match:
  - text: pickle data was truncated
    frame: &starting 'multiprocessing/(spawn|forkserver)\.py:_main\Z'
  - text: Ran out of input
    frame: *starting
  - exception: ^FileNotFoundError$
    frame: 'multiprocessing/spawn\.py:_main\n.*multiprocessing/synchronize\.py:__setstate__\Z'
summary: "a new process could not read its start-up data, because its parent died or gave up while sending it"
why: >
  With the `spawn` start method, the parent pickles the dataset or the arguments into a pipe for each child. The child
  sees a cut pickle when the parent fails to pickle something, or is killed because the copies use up the RAM. No file
  is corrupt.
steps:
  - "Look for the parent's own traceback, just before or after this one."
  - "Look for the OOM killer, which leaves no trace in the job's output: `dmesg -T | grep -i 'killed process'`."
  - "Keep large arrays out of the dataset object and of `mp.spawn`'s arguments, or lower `num_workers`."
references:
  - https://github.com/open-mmlab/mmdetection/issues/5301
  - https://github.com/pytorch/pytorch/issues/47489
example: {origin: synthetic, cites: "pickle data was truncated", lookalike: uncaught-exception}
