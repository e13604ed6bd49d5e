"""Errors that a user can act on. Each message is one line: what failed, and what to do."""


class ConceptaryError(Exception):
    """The base of every error that Conceptary raises on purpose."""


class InputError(ConceptaryError):
    """A file, option or request is not what it must be."""


class LimitError(InputError):
    """The input is past a stated limit."""


class CutOffDumpError(InputError):
    """A dump ends before its closing tag."""


class NotFoundError(ConceptaryError):
    """The knowledge base has no such concept."""


class StorageError(ConceptaryError):
    """A knowledge base's folder is missing, damaged, busy or of another format."""


class EngineError(ConceptaryError):
    """The search engine is unreachable, refused a request or answered only in part."""


class ModelError(ConceptaryError):
    """An encoder or trained tagger cannot be had or run."""


class SourceError(ConceptaryError):
    """A wiki or a SPARQL endpoint is unreachable, or keeps failing."""
