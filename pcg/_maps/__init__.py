"""Maps in the style of an example. See docs/maps.md."""
