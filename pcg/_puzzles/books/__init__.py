"""Many puzzles of one type: a book's, and those of a search."""
