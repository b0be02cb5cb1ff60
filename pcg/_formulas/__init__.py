"""Selection formulas: typed as text, held as trees, and run by kernels as programs."""
