title: An installed package fails as it is imported
category: environment
precision: general
scope: job
confidence: medium
action: fix
match:
  - frame: -packages/[\w/]+/__init__\.py:<module>$
    unless: ^KeyboardInterrupt|SignalException
  - exception: ^ImportError$
    unless: circular import|relative import
summary: "{who} could not import a package[[: {exception}]]"
why: >
  None of the job's own work had begun. A package that cannot be imported is incomplete, lacks an optional part, or does
  not fit the version of Python or of another package.
steps:
  - Repeat the import alone, with the job's Python and on a compute node.
  - "Run `pip check`, and reinstall the package that the innermost frame or the message names."
references:
  - https://github.com/pytorch/pytorch/blob/main/torch/__init__.py
example: {origin: synthetic, cites: not subscriptable, lookalike: uncaught-exception}
