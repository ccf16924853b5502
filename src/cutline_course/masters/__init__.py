"""Turn a master notebook, which has the solutions, into an `Assignment`."""
