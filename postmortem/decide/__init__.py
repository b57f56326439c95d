"""Choose the first cause, whom it blames and how surely, and keep the reasons."""
