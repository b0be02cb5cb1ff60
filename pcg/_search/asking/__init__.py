"""Searches that a user's own loop drives."""
