"""Experiments on agents: `tournament` and `evolve`."""
