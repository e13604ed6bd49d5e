"""An open knowledge base: the Python API."""

import logging
from os import PathLike
from pathlib import Path

from conceptary import settings
from conceptary.api.base import Strings, as_list
from conceptary.api.coreference import Coreference
from conceptary.api.corpora import Corpora
from conceptary.api.curating import Curating
from conceptary.api.evaluating import Evaluating
from conceptary.api.generations import Generations
from conceptary.api.linking import Linking
from conceptary.api.looking_up import LookingUp
from conceptary.api.serving import Serving
from conceptary.api.sharing import Sharing
from conceptary.api.topics import FindingTopics
from conceptary.api.training import Training
from conceptary.api.updating import Updating
from kb.folder import KBFolder
from kb.live import LiveKB


class KnowledgeBase(
    LookingUp,
    FindingTopics,
    Coreference,
    Corpora,
    Linking,
    Training,
    Evaluating,
    Updating,
    Curating,
    Generations,
    Sharing,
    Serving,
):
    """Safe to share between threads. Each call sees the generation that is current when it starts."""


def open_kb(
    path: str | PathLike[str], *, at: str | None = None, elasticsearch: Strings = ()
) -> KnowledgeBase:
    """Opens the knowledge base at `path`, or with `at` a tagged generation of it.

    `elasticsearch` says where its cluster is now, if that has moved.
    """
    urls = as_list(elasticsearch)
    live = LiveKB(KBFolder(Path(path)), settings.cluster_access(urls), at)
    if urls and not live.folder.manifest().at(at).cluster_index:
        logging.getLogger("conceptary").warning(
            "%s has an embedded index, so the cluster that you named is not used. "
            "To move the index there: conceptary reindex KB --elasticsearch URL",
            path,
        )
    return KnowledgeBase(live)
