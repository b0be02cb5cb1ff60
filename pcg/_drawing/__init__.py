"""A small vector canvas, and the PDF, SVG and PNG that come from it."""
