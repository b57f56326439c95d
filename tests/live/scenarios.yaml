# Faults that real GPUs can show too, and whose logs hold the answer however the ranks race. The timeouts leave room
# for a busy machine.
healthy-mesh: {torch: 2.14.1, layout: manual, mesh: {dp: 2, tp: 2}, device_mesh: true, timeout: 120}
out-of-memory: {torch: 2.14.1, layout: manual, mesh: {dp: 2, tp: 2}, hosts: [2, 2], faults: {oom: [3]}, timeout: 120}
ddp-straggler: {torch: 2.14.1, layout: ddp, mesh: {dp: 3}, faults: {sleep: [1]}, timeout: 45}
tensor-straggler: {torch: 2.14.1, layout: manual, mesh: {dp: 2, tp: 2}, hosts: [2, 2], faults: {sleep: [2]}, timeout: 45}
pipeline-straggler-dumps: {torch: 2.14.1, layout: manual, mesh: {pp: 2, dp: 2}, faults: {sleep: [1]}, dumps: true, timeout: 45}
extra-collective: {torch: 2.14.1, layout: manual, mesh: {dp: 4}, faults: {extra-collective: [2]}, timeout: 45}
