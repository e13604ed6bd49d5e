"""Joins the tagger to a knowledge base: what it is taught, and where it has a say."""
