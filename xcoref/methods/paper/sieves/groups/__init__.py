"""S4, groups of persons. ``sieve`` holds the order of its steps."""
