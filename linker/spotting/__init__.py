"""Finds the spans of a text that may name a concept, with exact offsets."""
