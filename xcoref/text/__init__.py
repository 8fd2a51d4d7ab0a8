"""Parsing, and what the text says: mentions, names, titles and quotations."""
