"""The search core: spaces, the plugin contracts, the run loop, populations and metrics."""
