"""Facts from RDF: loading them into the store, and reading them as types, names and identifiers."""
