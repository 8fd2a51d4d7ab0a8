"""The lemma and TCA baselines. Private: the public names are those of ``xcoref.__all__``."""
