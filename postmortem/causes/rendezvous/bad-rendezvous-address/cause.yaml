title: The rendezvous address is malformed
category: rendezvous
scope: job
action: fix
match:
  - text: No rendezvous handler for
  - text: "rendezvous: port number missing"
  - text: "rendezvous: path missing"
  - text: of the rendezvous endpoint
    pattern: must be (an integer|a dot-separated)
  - text: port must have value from 0 to 65535
  - exception: ^ValueError$
    pattern: invalid literal for int|Port (could not be cast|out of range)
    frame: torch/distributed/rendezvous\.py:_(env|tcp)_rendezvous_handler$
summary: the job's rendezvous address, port or rank could not be parsed
why: >
  The value is usually put together in a shell script, where a variable that is empty or holds a list of nodes goes
  unnoticed.
steps:
  - Print `MASTER_ADDR`, `MASTER_PORT`, `RANK` and the endpoint just before the launch.
  - >-
    Use `env://`, `tcp://HOST:PORT` or `file:///PATH`, with a port below 65536. Old Windows builds know only `file://`.
references:
  - https://github.com/pytorch/pytorch/blob/main/torch/distributed/rendezvous.py
  - https://github.com/pytorch/pytorch/blob/main/torch/distributed/elastic/rendezvous/utils.py
example: {origin: synthetic, cites: "port number missing", lookalike: uncaught-exception}
