"""What a text, or a set of texts, is about."""
