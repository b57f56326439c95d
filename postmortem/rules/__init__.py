"""Inferences across ranks. Each takes an attempt and gives findings."""
