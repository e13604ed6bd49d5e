"""A knowledge base for others: as RDF, as JSON Lines, or whole in one archive."""
