"""Articles, documents, mentions, chains and results: the data that every stage passes on."""
