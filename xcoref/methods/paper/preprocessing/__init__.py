"""The preprocessing of the XCoref paper: mentions, names, phrases, types and first-pass chains."""
