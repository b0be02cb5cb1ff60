"""The built-in domains. Reach them by name; the modules are private."""
