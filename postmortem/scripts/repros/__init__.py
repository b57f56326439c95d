"""Each rebuilds a failure; with `--fixed`, it runs without it."""
