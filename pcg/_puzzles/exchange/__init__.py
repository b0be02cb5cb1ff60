"""Other programs' formats for pencil puzzles, each of which is described once, for both ways."""
