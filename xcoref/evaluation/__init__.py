"""Scores against gold labels. Nothing that decides a chain imports this package."""
