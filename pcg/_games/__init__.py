"""Games: the interfaces that agents use, Connect-4, VGDL, and the adapter for a user's game."""
