"""From scored spans to the mentions of a document."""
