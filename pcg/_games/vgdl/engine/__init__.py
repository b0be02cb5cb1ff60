"""The kernels that play a game from its tables. `tick.py` is the place to start."""
