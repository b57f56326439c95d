"""`postmortem check hosts`: find the bad machine of an allocation by trials of one host and of two."""
