"""Put a decision into words: the sentences and tables of a report."""
