"""Keep secrets out of every report, and on request the names of people and machines."""
