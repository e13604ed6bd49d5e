"""The user's own documents, searched by their words and their concepts."""
