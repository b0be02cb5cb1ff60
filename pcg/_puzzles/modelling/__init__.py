"""How a puzzle's rules and techniques are stated for the engine."""
