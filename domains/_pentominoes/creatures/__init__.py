"""Boards shaped like creatures, each found by a search of its own."""
