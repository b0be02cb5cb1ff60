"""Tells a solve in words and pictures."""
