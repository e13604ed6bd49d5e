"""The user's own concepts: read from a table or an ontology, and laid over the wiki's."""
