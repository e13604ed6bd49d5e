"""Readers of outside data."""
