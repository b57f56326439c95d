title: The file system does not grant file locks
category: storage
scope: job
action: fix
match:
  - text: does not appear to support flock
  - text: No locks available
    pattern: (?i)errno|error
  - text: Function not implemented
    frame: (?i)lock
    pattern: Errno 38
  - text: unable to lock file
    pattern: "errno = "
  - text: Stale file handle
    pattern: \.lock\b
  - text: could not be acquired
    pattern: "The file lock "
  - text: database is locked
    exception: OperationalError$
summary: "{who} could not lock a file"
why: >
  Caches, HDF5 and SQLite guard their files with locks. Some NFS, Lustre and FUSE mounts do not support them, and
  elsewhere another process may be holding the lock.
steps:
  - Move the cache or database to a local disk, for example with `HF_HOME` and `HF_DATASETS_CACHE`.
  - For HDF5 files that nobody writes, set `HDF5_USE_FILE_LOCKING=FALSE`. Let only one rank open a file for writing.
  - "Ask the admins about the mount: Lustre needs the `flock` option, and NFS its lock service."
references:
  - https://github.com/huggingface/datasets/issues/6395
  - https://github.com/HDFGroup/hdf5/issues/3311
example: {origin: synthetic, cites: No locks available, lookalike: uncaught-exception}
