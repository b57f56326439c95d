"""Paths, stdin and pasted text become named byte streams."""
