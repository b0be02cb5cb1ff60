"""What a run found: its population, the figures that judge it, and its files."""
