"""Trains the xCoRe model on labelled corpora."""
