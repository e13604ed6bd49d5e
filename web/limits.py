"""How much one request may ask for."""

import msgspec


class Limits(msgspec.Struct, frozen=True):
    """Passing one gives 413 or 400, and a message that names it."""

    body_bytes: int = 10_000_000
    batch_documents: int = 1_000
    document_characters: int = 1_000_000
    page_characters: int = 200_000
    page_size: int = 1_000
    reconciliation_queries: int = 100
    extended_concepts: int = 1_000


LIMITS = Limits()
