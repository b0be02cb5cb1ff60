"""Games: what an agent needs from one, Connect-4, and the adapter for a user's own."""
