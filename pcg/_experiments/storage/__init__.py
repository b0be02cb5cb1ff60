"""The folder in which an experiment keeps its work, and what may be reused from it."""
