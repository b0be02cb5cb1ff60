"""Experiments on searchers: `compare`, `census` and `paper`."""
