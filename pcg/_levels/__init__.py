"""Makes levels for video games, and play-tests them."""
