"""The sieves and the cascade that runs them. Private: the public names are those of ``xcoref.__all__``."""
