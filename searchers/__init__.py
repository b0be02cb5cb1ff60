"""The built-in searchers. Reach them by name; the modules are private."""
