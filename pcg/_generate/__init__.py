"""`pcg.generate`, and the folder of results that it writes."""
