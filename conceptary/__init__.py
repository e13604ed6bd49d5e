"""Build a knowledge base from Wikipedia, search it by type, and link text to its concepts."""

from conceptary.api.coreference import read_entities
from conceptary.api.corpora import Corpus
from conceptary.api.curating import Correction
from conceptary.api.generations import KeptGeneration
from conceptary.api.sharing import Pack
from conceptary.api.training import train_from_file
from conceptary.building import build
from conceptary.documents import read, write
from conceptary.knowledge_base import KnowledgeBase
from conceptary.knowledge_base import open_kb as open
from conceptary.unpacking import unpack
from kb.concept import Concept, ConceptDetails
from kb.difference import Difference
from kb.errors import (
    ConceptaryError,
    CutOffDumpError,
    EngineError,
    InputError,
    LimitError,
    ModelError,
    NotFoundError,
    SourceError,
    StorageError,
)
from kb.info import Info
from kb.progress import Progress
from kb.search.query import Hit, SearchResult
from linker.coreference.entities import Cluster, ClusterMention, EntityDocument
from linker.corpus.query import CorpusChange, CorpusDocument, CorpusHit, CorpusResult, CorpusSummary
from linker.document import Document, LinkedDocument, Mention, Section
from linker.readers.records import BadRecord, ReadOptions
from linker.runs.progress import RunProgress, RunTotals
from linker.tagger.settings import TrainingSettings
from linker.topics.query import NewCategory, Topic, Topics

__all__ = [
    "BadRecord",
    "Cluster",
    "ClusterMention",
    "Concept",
    "ConceptDetails",
    "ConceptaryError",
    "Corpus",
    "CorpusChange",
    "CorpusDocument",
    "CorpusHit",
    "CorpusResult",
    "CorpusSummary",
    "Correction",
    "CutOffDumpError",
    "Difference",
    "Document",
    "EngineError",
    "EntityDocument",
    "Hit",
    "Info",
    "InputError",
    "KeptGeneration",
    "KnowledgeBase",
    "LimitError",
    "LinkedDocument",
    "Mention",
    "ModelError",
    "NewCategory",
    "NotFoundError",
    "Pack",
    "Progress",
    "ReadOptions",
    "RunProgress",
    "RunTotals",
    "SearchResult",
    "Section",
    "SourceError",
    "StorageError",
    "Topic",
    "Topics",
    "TrainingSettings",
    "build",
    "open",
    "read",
    "read_entities",
    "train_from_file",
    "unpack",
    "write",
]
