title: MPI ended the job because one process failed
category: undetermined
role: consequence
precision: vague
scope: outside
confidence: low
action: investigate
match:
  - text: terminated normally, but
    pattern: Primary job|Child job
    unless: &after-an-exception '^[\w.()]*(Error|Exception|Interrupt)\b'
  - text: detected that one or more processes exited with non-zero
    unless: *after-an-exception
  - text: MPI_ABORT was invoked on rank
    unless: *after-an-exception
  - text: application called MPI_Abort
    unless: *after-an-exception
  - text: BAD TERMINATION OF ONE OF YOUR APPLICATION PROCESSES
    unless: *after-an-exception
  - text: Horovod detected that one or more processes exited
  - text: Horovod has been shut down
values:
  - 'invoked on rank (?P<aborter>\d+)'
summary: "MPI ended the job because a process[[, rank {aborter},]] failed, whose own error is not in these logs"
why: >
  mpirun and Horovod stop all processes once one exits with an error or calls `MPI_Abort`. Their notices say nothing of
  the reason.
steps:
  - "Analyse the whole output, both stdout and stderr. The first process's error stands above the notice."
  - "Run again with `mpirun --tag-output`, which marks each line with its rank."
references:
  - https://github.com/horovod/horovod/issues/2975
  - https://github.com/horovod/horovod/issues/1421
example: {origin: synthetic, cites: "terminated normally", lookalike: uncaught-exception}
