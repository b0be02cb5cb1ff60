"""Steering a search, with genomes to start from and genes that are locked."""
