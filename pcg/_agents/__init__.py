"""Agents. They reach a game through `Game` and its world, and share the searchers' UCB core."""
