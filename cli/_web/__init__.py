"""The studio: a server that keeps no state, and the page that it serves."""
