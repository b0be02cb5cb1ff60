"""Pentomino hint puzzles: boards, solvers, the search domain and its pictures."""
