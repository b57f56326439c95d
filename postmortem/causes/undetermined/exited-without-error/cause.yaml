title: A process exited with an error code, and its own error is not in the logs
category: undetermined
precision: vague
confidence: low
action: investigate
match:
  - finding: death
    where: {signal: [null, SIGQUIT, SIGPIPE, SIGXFSZ, SIGTRAP]}
summary: "{who} ended[[ with exit code {code}]][[ by {signal}]], but the error itself is not in these logs"
why: >
  The launcher reports only that a worker failed. The worker's traceback stands higher up, or in another file; or the
  program called `sys.exit` without a message.
steps:
  - Analyse the whole output, both stdout and stderr, and not only the launcher's summary.
  - "Decorate `main` with `@record` from `torch.distributed.elastic.multiprocessing.errors`: the summary then holds it."
references:
  - https://github.com/pytorch/pytorch/blob/main/torch/distributed/elastic/multiprocessing/errors/__init__.py
example: {origin: synthetic, ranks: [1], cites: "exitcode: 1", lookalike: uncaught-exception}
