title: All the ranks of one host stopped together
category: straggler
confidence: medium
action: retry
match:
  - finding: straggler
    where: {whole_host: true, doing: unknown}
summary: "host {hosts} is the suspect: none of its ranks ({ranks}) joined {op}, in which {waiters} waited"
why: >
  A fault in the program seldom picks exactly one host's ranks. A hung file system mount, swapping, a lost network
  link or a crash of the machine does.
steps:
  - "Resubmit without it: `sbatch --exclude={hosts} JOB_SCRIPT`."
  - "Read that host's `dmesg -T` around the time of the last step, and analyse it together with these logs."
checks: [collective-replay, gpu-health]
references:
  - https://github.com/SchedMD/slurm/blob/master/doc/man/man1/sbatch.1
example: {origin: synthetic, ranks: [2, 3], cites: SeqNum=41, lookalike: straggling-rank}
