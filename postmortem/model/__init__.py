"""One typed model of a job. It is the only reader of events, and holds no verdicts and no sentences."""
