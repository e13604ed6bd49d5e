"""Scores each span's candidates from priors and context, without a transformer."""
