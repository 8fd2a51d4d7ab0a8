"""Articles to mentions and first-pass chains. Private, like all but ``xcoref.__all__``."""
