"""Each method as a recipe: its preprocessing and its sieves. Private, like all but ``xcoref.__all__``."""
