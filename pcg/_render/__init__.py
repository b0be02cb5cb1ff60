"""Draws puzzles and search results as PNG or SVG pictures."""
