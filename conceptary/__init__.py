"""Build a knowledge base from Wikipedia, search it by type, and link text to its concepts."""

from conceptary.api.looking_up import Info
from conceptary.building import build
from conceptary.knowledge_base import KnowledgeBase
from conceptary.knowledge_base import open_kb as open
from kb.concept import Concept, ConceptDetails
from kb.errors import (
    ConceptaryError,
    CutOffDumpError,
    EngineError,
    InputError,
    LimitError,
    ModelError,
    NotFoundError,
    StorageError,
)
from kb.progress import Progress
from kb.search.query import Hit, SearchResult
from linker.document import Document, LinkedDocument, Mention

__all__ = [
    "Concept",
    "ConceptDetails",
    "ConceptaryError",
    "CutOffDumpError",
    "Document",
    "EngineError",
    "Hit",
    "Info",
    "InputError",
    "KnowledgeBase",
    "LimitError",
    "LinkedDocument",
    "Mention",
    "ModelError",
    "NotFoundError",
    "Progress",
    "SearchResult",
    "StorageError",
    "build",
    "open",
]
