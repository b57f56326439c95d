title: multiprocessing could not remove its temporary folder on NFS
category: none
role: noise
action: none
match:
  - text: Device or resource busy
    pattern: '\.nfs\w{8}'
    frame: &finaliser 'multiprocess(ing)?/util\.py:(_run_finalizers|_remove_temp_dir)$'
  - text: Directory not empty
    pattern: pymp-
    frame: *finaliser
  - exception: ^SystemExit$
    pattern: '^SystemExit: 0'
summary: "multiprocessing could not remove its temporary folder on NFS"
why: >
  NFS keeps a deleted file under a `.nfs` name while it is open, so an ending worker cannot remove its folder. Python
  prints the traceback and goes on.
steps:
  - "To silence it, set `TMPDIR` to a local disk."
references:
  - https://github.com/gram-ai/capsule-networks/issues/5
  - https://github.com/nipreps/fmriprep/issues/1841
example: {origin: synthetic, cites: ".nfs", lookalike: uncaught-exception}
