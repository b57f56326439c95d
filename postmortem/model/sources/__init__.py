"""One module for each kind of evidence, which reads its events into the model."""
