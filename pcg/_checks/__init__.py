"""`pcg.check`, for plugins, puzzle types and the PDFs of a paperback."""
