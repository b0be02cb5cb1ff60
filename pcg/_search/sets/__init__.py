"""Sets of good results that differ."""
