title: The program raised an exception
category: application
precision: last-resort
confidence: medium
action: fix
match:
  - exception: ".+"
summary: "{who} failed[[ at {site}]][[ with {exception}]]"
why: >
  No cause in the knowledge base knows this exception. It is the first one in the logs that is not an echo of another
  rank's failure.
steps:
  - "Start at {site}, the innermost frame of your own code."
  - "Only rank {ranks} failed, so look at what is its own: its data, or a branch on the rank."
  - Reproduce it in a single process, where a debugger works.
references:
  - https://github.com/python/cpython/blob/main/Doc/library/traceback.rst
example: {origin: synthetic, ranks: [1], cites: KeyError, lookalike: finished}
