"""Runs a story or a corpus: grouping, processes, Dask, resuming, and the Python interface."""
