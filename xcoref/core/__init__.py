"""Errors, settings, safe writing, and the records that the other parts pass on."""
