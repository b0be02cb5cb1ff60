"""One puzzle, with its solution, grade, steps and hints."""
