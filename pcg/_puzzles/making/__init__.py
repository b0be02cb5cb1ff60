"""Searches for a puzzle of a grade."""
