"""Look at a job while it runs. These modules write files, and `analyze` reads them like any others."""
