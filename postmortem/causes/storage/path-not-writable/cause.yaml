title: The job may not read or write a path
category: storage
scope: job
confidence: medium
action: fix
match:
  - text: Permission denied
    exception: Error$
    unless_frame: 'subprocess\.py:_execute_child'
    pattern: '(Errno 13\] Permission denied: ''|Permission denied \(os error 13|errno = 13)'
    unless: '''/dev/|''/proc/|''/sys/|denied: ''[\w+-]+''$'
  - text: Read-only file system
    pattern: Errno 30\]|os error 30
    unless: (?i)warn|ignor|/proc/|/sys/
  - text: Failed to write dataset materials to the data cache
values:
  - '(?:device|exceeded|denied|system|handle|error|connected|exists|empty|directory): ''(?P<path>[\w./-]+)'''
summary: "{who} is not allowed to use a path[[: {path}]]"
why: >
  The path belongs to another user or is mounted read-only. Containers often run under another user id, and a cache in
  `/tmp` or a shared folder belongs to whoever made it first.
steps:
  - "Check the owner and the mount from inside the job: `id; namei -l {path}; findmnt -T {path}`."
  - >-
    Point the output folder and the caches (`HF_HOME`, `TRITON_CACHE_DIR`, `TORCH_EXTENSIONS_DIR`) at a folder of your
    own.
  - >-
    If the path starts at `/` by mistake, a variable in it is unset. If a disk turned read-only during the run, read
    `dmesg -T`.
references:
  - https://github.com/python/cpython/blob/main/Doc/library/errno.rst
example: {origin: synthetic, cites: Permission denied, lookalike: finished}
