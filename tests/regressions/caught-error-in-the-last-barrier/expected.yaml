origin: synthetic
why: The work is done when a closing barrier fails, and the error is caught.
verdict:
  cause: finished
