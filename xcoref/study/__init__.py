"""Studies across stories: codebooks, labels, named concepts and statistics."""
