"""Loads the models, and takes one story from its articles to its result."""
