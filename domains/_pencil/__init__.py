"""The built-in pencil puzzles. Each uses only the public names of pcg, as a stranger's would."""
