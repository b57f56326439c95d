"""The training job that the lab breaks. It runs in the lab's Python, under torchrun."""
