"""Sokoban: its levels and their files, an exact solver, and the making of new levels."""
