"""The run loop, with its budget, batches and resampling."""
