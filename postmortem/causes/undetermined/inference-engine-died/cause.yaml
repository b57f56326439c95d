title: A process of vLLM or SGLang died, and its own error is not in the logs
category: undetermined
role: consequence
precision: general
scope: outside
confidence: low
action: investigate
match:
  - text: Engine core initialization failed
  - text: WorkerProc initialization failed
  - text: EngineCore encountered an issue
  - text: Engine process failed to start
  - text: Background loop has errored already
  - text: Initialization failed. Please see the error message
  - text: died unexpectedly, shutting down
    pattern: Engine core proc|Worker proc
    unless: &after-an-exception '^[\w.()]*(Error|Exception|Interrupt)\b'
  - text: died, exit code
    pattern: VllmWorkerProcess
    unless: *after-an-exception
  - text: scheduler is dead. Please check
    unless: *after-an-exception
  - text: Received sigquit from a child
    unless: *after-an-exception
  - exception: ^RuntimeError$
    pattern: '^RuntimeError: cancelled'
    frame: vllm/.*shm_broadcast\.py
summary: "the inference engine lost one of its processes, whose own error is not in these logs"
why: >
  vLLM and SGLang run the model in child processes. When one fails, each process above it raises an error of its own,
  which says only that its child is gone.
steps:
  - "Analyse the whole output. The first traceback of a `Worker`, `EngineCore` or scheduler process holds the cause."
  - "Look for the OOM killer, which leaves no trace in the job's output: `dmesg -T | grep -i 'killed process'`."
  - "Start the engine alone with the same model and settings, to see whether it fails without the trainer."
references:
  - https://github.com/vllm-project/vllm/issues/18455
  - https://github.com/vllm-project/vllm/issues/27549
example: {origin: synthetic, cites: "Engine core initialization", lookalike: uncaught-exception}
