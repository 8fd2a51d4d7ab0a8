"""The five sieves of the default method. Private: the public names are those of ``xcoref.__all__``."""
