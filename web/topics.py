"""Finding topics on a caller's behalf, within the limits."""

from collections.abc import Sequence

from linker.document import Document
from linker.topics.query import TopicOptions, Topics
from web.linking import check_size
from web.problems import RequestError
from web.service import linker, service

MOST_DOCUMENTS = 100
"""Each fits a classifier, so more would hold a worker for too long."""


def find_topics(documents: Sequence[Document], options: TopicOptions, together: bool) -> list[Topics]:
    if len(documents) > MOST_DOCUMENTS:
        detail = f"A request may have {MOST_DOCUMENTS} documents at most. Use the command conceptary topics."
        raise RequestError(detail, "documents", 413)
    check_size(documents)
    with service().using_engine():
        finder = service().topic_finder(linker())
        found = [finder.together(documents, options)] if together else [*finder.each(documents, options)]
    service().metrics.count_linked(documents)
    return found
