"""What is known: concepts, their names and types, the store and the search index."""
