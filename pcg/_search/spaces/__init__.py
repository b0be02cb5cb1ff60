"""Spaces: the choices that a domain declares, and their genes as kernels see them."""
