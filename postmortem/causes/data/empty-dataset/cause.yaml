title: The dataset has no samples
category: data
scope: job
action: fix
match:
  - text: num_samples should be a positive integer
  - text: datasets should not be an empty iterable
  - text: no sample to consume
    pattern: 'consume: \d'
  - text: Found 0 files in subfolders
  - text: Found 0 images in subfolders
  - text: Please pass `features` or at least one example
  - text: corresponds to no data
  - text: With n_samples=0
  - text: No samples found in dataset; perhaps
  - text: returned 0 length
    pattern: Error|Exception
  - text: across ranks is zero
    pattern: Error|Exception
  - text: within local rank has zero length
    pattern: Error|Exception
  - text: dataset is empty
    pattern: "(Error|Exception): "
  - text: Cannot find valid samples
    pattern: "(Error|Exception): "
  - text: Cannot find sufficient samples
    pattern: "(Error|Exception): "
summary: the dataset has no samples
why: >
  A wrong path or pattern matched no files, or a filter or split left nothing. The dataset is built without complaint,
  and the sampler is the first to notice.
steps:
  - Print `len(dataset)` after loading, and after each filter and split, on every rank.
  - Check the data path, the file extensions and the split's name from inside the job.
  - If the data is only small, make sure that each rank and worker gets a shard and a full batch.
references:
  - https://github.com/pytorch/pytorch/blob/main/torch/utils/data/sampler.py
example: {origin: synthetic, cites: "num_samples=0", lookalike: uncaught-exception}
