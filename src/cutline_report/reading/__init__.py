"""Turn a file, as someone saved it, into `Predictions`. Start at `file.py`."""
