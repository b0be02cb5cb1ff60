"""Puzzles as plain data: clues, ids, records and phrases."""
