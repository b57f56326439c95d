title: A call named a rank or a process group that does not exist
category: parallel-usage
scope: job
confidence: medium
action: fix
match:
  - text: is not part of group
    pattern: (Global|Group) rank -?\d+
  - text: global rank
    pattern: The global rank -?\d+ is not part of the group
  - text: is not registered, please create group
  - text: Invalid process group specified
  - text: The given group does not exist
  - text: the new group's world size should be less
  - text: The new group's rank should be within
  - text: is out of range. Valid ranks are
  - text: invalid root rank
  - text: Invalid destination rank
    exception: Error
  - text: Invalid source rank
    exception: Error
summary: a call[[ at {site}]] named a rank that is not in its process group, or a group that does not exist
why: >
  `src`, `dst` and the ranks given to `new_group` are global ranks, even in a call on a subgroup. A group is unusable on
  ranks outside it, and after it has been destroyed.
steps:
  - Turn a rank within a group into a global one with `dist.get_global_rank(group, rank)`.
  - Derive rank lists from `dist.get_world_size()`, and call `new_group` on every rank in the same order.
  - Use a subgroup only on its members, and only before `destroy_process_group()`.
references:
  - https://github.com/pytorch/pytorch/blob/main/torch/distributed/distributed_c10d.py
example: {origin: synthetic, cites: "not part of group", lookalike: uncaught-exception}
