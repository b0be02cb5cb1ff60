"""Packs of Sokoban levels, from the compiled domain and its exact solver."""
