"""The transformer tagger. It needs only torch, transformers, NumPy and an exported file."""
