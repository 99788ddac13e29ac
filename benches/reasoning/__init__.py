"""The rows of `hints.py`."""
