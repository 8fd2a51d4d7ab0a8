"""Articles to parsed documents, by spaCy or Stanza, and the cache of parses."""
