"""Runs tasks elsewhere: in threads, in local processes, or on a Dask cluster."""
