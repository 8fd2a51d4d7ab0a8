"""The user's corrections, and a judge's."""
