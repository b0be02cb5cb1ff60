"""VGDL video games: files are parsed, compiled to tables, and played by the one engine."""
