"""Articles to candidate mentions and first-pass chains. Private: the public names are those of ``xcoref.__all__``."""
