"""A knowledge base for others: as RDF, or whole in one archive."""

DEFAULT_BASE = "urn:conceptary:"
"""Begins the IRIs in RDF, unless the user has a base of their own."""
