title: A library used an instruction that this CPU lacks
category: native-crash
precision: vague
action: fix
match:
  - finding: death
    where: {signal: SIGILL}
  - text: Illegal instruction
    pattern: Illegal instruction( +\(core dumped\)|$| \(4\))|Caught signal 4
    unless: (?i)cuda|warp|Xid
  - text: illegal hardware instruction
  - text: "*** SIGILL received"
explains: [native-crash]
summary: "{who} ran an instruction that its CPU does not have (SIGILL)"
why: >
  A library was compiled for a newer CPU, typically with AVX2 or AVX-512. Code that is built with `-march=native` on one
  machine and cached in a shared home folder does this on the others.
steps:
  - >-
    Compare `lscpu | grep -o "avx[^ ]*"`[[ on {hosts}]] with the machine that built the packages. Virtual machines may
    hide these flags.
  - >-
    Set `PYTHONFAULTHANDLER=1` to see which library it is, and rebuild that on the oldest CPU that you use. Delete
    `~/.cache/torch_extensions`.
  - If it is PyTorch's own code, try `ATEN_CPU_CAPABILITY=default`.
references:
  - https://github.com/pytorch/pytorch/issues/22338
  - https://github.com/pytorch/pytorch/issues/12112
example: {origin: synthetic, ranks: [1], cites: "exitcode: -4", lookalike: native-crash}
