"""Adapters that make users' own classes into domains and searchers."""
