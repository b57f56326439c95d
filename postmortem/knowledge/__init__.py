"""The causes: load them, and match them to errors and findings."""
