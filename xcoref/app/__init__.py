"""``xcoref open``: a local server through which the pages edit a result."""
