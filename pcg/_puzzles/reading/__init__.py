"""Finds the types and the puzzles that a user names."""
