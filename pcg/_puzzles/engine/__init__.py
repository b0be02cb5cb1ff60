"""The compiled engine that deduces, rates and counts any model, which it reads from tables."""
