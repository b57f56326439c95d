title: Someone pressed Ctrl-C
category: scheduler
scope: outside
confidence: medium
action: investigate
match:
  - exception: ^KeyboardInterrupt$
  - finding: stop
    where: {reason: SIGINT}
  - finding: death
    where: {signal: SIGINT}
explains: [cancelled]
summary: "the job was interrupted by Ctrl-C or SIGINT[[, at {site}]]"
why: >
  The traceback of an interrupt shows where the process happened to be, not an error.
steps:
  - "If you interrupted it because it hung, the stack[[ at {site}]] shows where. Compare it across ranks."
  - If nobody pressed it, look for a wrapper or launcher that sends SIGINT when another process fails.
references:
  - https://github.com/python/cpython/blob/main/Doc/library/exceptions.rst
example: {origin: synthetic, cites: KeyboardInterrupt, lookalike: uncaught-exception}
