"""The methods that find what texts are about."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Literal, overload

from conceptary.api.base import as_choice
from conceptary.api.linking import AnyDocument, Linking, are_many, as_document, as_documents
from kb.progress import Progress
from linker.topics.query import TopicMethod, TopicOptions, Topics

if TYPE_CHECKING:
    from linker.pipeline import Linker
    from linker.topics.evaluation import TopicsReport
    from linker.topics.finding import TopicFinder


class FindingTopics(Linking):
    @overload
    def topics(  # type: ignore[overload-overlap]
        self,
        documents: AnyDocument,
        *,
        together: bool = ...,
        method: str = ...,
        limit: int = ...,
        min_score: float = ...,
        pulses: int | None = ...,
        suggest: bool = ...,
    ) -> Topics: ...

    @overload
    def topics(
        self,
        documents: Iterable[AnyDocument],
        *,
        together: Literal[True],
        method: str = ...,
        limit: int = ...,
        min_score: float = ...,
        pulses: int | None = ...,
        suggest: bool = ...,
    ) -> Topics: ...

    @overload
    def topics(
        self,
        documents: Iterable[AnyDocument],
        *,
        together: Literal[False] = ...,
        method: str = ...,
        limit: int = ...,
        min_score: float = ...,
        pulses: int | None = ...,
        suggest: bool = ...,
    ) -> Iterator[Topics]: ...

    def topics(
        self,
        documents: AnyDocument | Iterable[AnyDocument],
        *,
        together: bool = False,
        method: str = "default",
        limit: int = 10,
        min_score: float = 0.0,
        pulses: int | None = None,
        suggest: bool = False,
    ) -> Topics | Iterator[Topics]:
        """The concepts and categories of one text, dict or `Document`; or of each in an iterable, lazily.

        With `together`, those that the documents have in common. The method `vectors` gives the plain
        article and category vectors. `suggest` adds groups of linked pages that no category names.
        """
        options = TopicOptions(
            method=as_choice(method, TopicMethod, "method"),
            limit=limit,
            min_score=min_score,
            pulses=pulses,
            suggest=suggest,
        )
        finder = self._topic_finder(self._live_linker().current())
        if not are_many(documents):
            given = [as_document(documents)]
            return finder.together(given, options) if together else next(finder.each(given, options))
        return (finder.together if together else finder.each)(as_documents(documents), options)

    def eval_topics(
        self, *, articles: int = 200, min_members: int = 5, progress: Progress | None = None
    ) -> "TopicsReport":
        """Builds a temporary knowledge base without so many `articles`, and predicts theirs from their text.

        Only the categories with `min_members` or more are scored.
        """
        from conceptary.holding_out import linker_without
        from linker.topics.evaluation import Trial

        progress, whole = progress or Progress(), self._live.generation()
        trial = Trial(whole.store, articles, min_members)
        with linker_without(whole, set(trial.titles), progress) as rest:
            return trial.run(rest, progress)

    @cached_property
    def _topic_finder(self) -> "Callable[[Linker], TopicFinder]":
        from linker.topics.finding import TopicFinder

        return lru_cache(maxsize=1)(lambda linker: TopicFinder(linker, self._live.access))
