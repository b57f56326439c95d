title: A mounted file system stopped answering
category: storage
action: retry
match:
  - text: Stale file handle
    unless: '[./_]triton|triton[_/-]?cache|torchinductor|torch_extensions|inductor[_/-]cache|\.lock\b'
  - text: Stale NFS file handle
  - text: Input/output error
    pattern: 'Errno 5\] [\w/ ]+: ''|os error 5|errno = 5|failed with Input|shared object'
    unless: NCCL|ibv_|/dev/(tty|pts|nvidia)
  - text: Input/output error
    exception: Error$
    unless_frame: '(tqdm/|logging/__init__|:flush$|:print$)'
    unless: NCCL|ibv_|/dev/(tty|pts|nvidia)
  - text: Transport endpoint is not connected
    pattern: 'connected: ''|cannot (access|stat|open)|connected \(os error'
  - text: Cannot send after transport endpoint shutdown
    pattern: Errno 108\]
  - text: Remote I/O error
    pattern: Errno 121\]
  - text: Structure needs cleaning
    pattern: Errno 117\]
  - text: Communication error on send
    pattern: Errno 70\]
values:
  - '(?:device|exceeded|denied|system|handle|error|connected|exists|empty|directory): ''(?P<path>[\w./-]+)'''
explains: [checkpoint-write-failed, distributed-checkpoint-failed, dataset-generation-failed]
summary: "{who} got an I/O error from a file system[[ at {path}]]"
why: >
  A network mount lost its server, a FUSE daemon died or a disk is failing. A stale handle also appears when another
  node deletes or replaces a file that this one has open.
steps:
  - >-
    Read the file[[ {path}]] from the same node[[ ({hosts})]] and from another, and look in `dmesg -T` for NFS, Lustre
    or disk errors.
  - If it is readable again, resubmit. If one node keeps failing, exclude it and tell the admins.
  - Check that no other rank or job rewrites or deletes those files during the run.
references:
  - https://github.com/python/cpython/blob/main/Doc/library/errno.rst
  - https://github.com/nengo/nengo/issues/607
example: {origin: synthetic, ranks: [1], cites: Stale file handle, lookalike: uncaught-exception}
