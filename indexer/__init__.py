"""How knowledge gets in: sources, wikitext, and the assembly of concepts."""
