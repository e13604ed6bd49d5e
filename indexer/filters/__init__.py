"""Decides which titles stay out of a knowledge base, and says why."""
