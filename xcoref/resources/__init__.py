"""Models, vectors and bundled tables. Private: the public names are those of ``xcoref.__all__``."""
