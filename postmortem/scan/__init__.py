"""Pick the windows of a log that are worth reading. Python never loops over the rest."""
