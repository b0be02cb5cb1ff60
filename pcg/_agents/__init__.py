"""Agents that play games. They use only a `Game` and its world, and the searchers' UCB core."""
