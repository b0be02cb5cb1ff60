"""Seeded experiments on searchers and agents, with their stores and reports."""
