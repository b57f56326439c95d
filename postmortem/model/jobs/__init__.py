"""Tell jobs apart, and the attempts of each."""
