title: Ranks disturbed each other in a shared compile cache
category: storage
scope: job
confidence: medium
action: fix
match:
  - text: No such file or directory
    pattern: (Error|Exception)\b.*(\.triton/|triton[_-]?cache|torchinductor_|inductor[_-]cache)
    unless: CalledProcessError|fatal error|\.h\b|/autotune
  - text: Device or resource busy
    pattern: (Error|Exception)\b.*(\.triton/|triton[_-]?cache|torchinductor_|inductor[_-]cache)
    unless: CalledProcessError|fatal error|\.h\b|/autotune
  - text: Directory not empty
    pattern: (Error|Exception)\b.*(\.triton/|triton[_-]?cache|torchinductor_|inductor[_-]cache)
    unless: CalledProcessError|fatal error|\.h\b|/autotune
  - text: File exists
    pattern: (Error|Exception)\b.*(\.triton/|triton[_-]?cache|torchinductor_|inductor[_-]cache)
    unless: CalledProcessError|fatal error|\.h\b|/autotune
  - text: file too short
    pattern: (Error|Exception)\b.*(\.triton/|triton[_-]?cache|torchinductor_|inductor[_-]cache)
    unless: CalledProcessError|fatal error|\.h\b|/autotune
  - text: Stale file handle
    pattern: "[./_]triton|triton[_/-]?cache|torchinductor|torch_extensions|inductor[_/-]cache"
  - text: Stale file handle
    exception: Error$
    frame: /triton/|torch/_inductor/
summary: "{who} lost a file in a compile cache that other processes write too"
why: >
  Triton and Inductor cache their kernels in files, Triton by default under the home folder. On a network file system,
  one node replaces a file while another is reading it.
steps:
  - >-
    Put the caches on each node's own disk: `export TRITON_CACHE_DIR=/tmp/triton-$USER-$SLURM_JOB_ID`, and
    `TORCHINDUCTOR_CACHE_DIR` likewise.
  - If it persists, give each rank a folder of its own, and delete the old cache.
references:
  - https://github.com/triton-lang/triton/issues/2688
  - https://github.com/pytorch/pytorch/issues/173679
example: {origin: synthetic, cites: ".triton/cache", lookalike: finished}
