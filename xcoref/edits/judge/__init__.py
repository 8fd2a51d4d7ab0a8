"""An optional last step: a language model reads a story and regroups its chains, by our ids alone."""
