"""Comparisons of searchers: the runs, their statistics and the report."""
