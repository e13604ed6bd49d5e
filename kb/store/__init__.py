"""The source of truth: one SQLite file a generation."""
