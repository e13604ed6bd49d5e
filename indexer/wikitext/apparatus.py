"""Leaves out what is about the article and not its subject: hatnotes, references, further reading."""

import re
from collections.abc import Iterator

from indexer.wikitext.blocks import Block, Role
from indexer.wikitext.marks import BOLD, without_link_marks

_ALWAYS_APPARATUS = """
    references|reference|see also|external links|external link|further reading|footnotes|citations|
    works cited|notes and references|references and notes|references and further reading|
    additional images|other websites|
    related pages|explanatory notes|general references|cited sources|external resources|suggested reading|
    einzelnachweise|weblinks|siehe auch|références|notes et références|voir aussi|liens externes|
    articles connexes|referencias|véase también|enlaces externos|referências|ver também|ligações externas|
    voci correlate|collegamenti esterni|altri progetti|zie ook|externe links|referenties|przypisy|zobacz też|
    linki zewnętrzne|referenser|se även|externa länkar|примечания|ссылки|см. также|примітки|посилання|
    脚注|出典|関連項目|外部リンク|参考文献|参见|外部链接|參考文獻|參見|外部連結|각주|같이 보기|외부 링크
"""
# These also head real prose, as "Sources" does in an article on a vitamin.
_OFTEN_APPARATUS = """
    notes|note|sources|source|bibliography|selected bibliography|literature|links|resources|gallery|
    literatur|quellen|anmerkungen|bibliographie|annexes|bibliografía|bibliografia|notas|литература|література
"""
_ALWAYS, _OFTEN = (
    {name.strip() for name in names.split("|")} for names in (_ALWAYS_APPARATUS, _OFTEN_APPARATUS)
)
_HATNOTE = re.compile(
    r"(?:Main (?:articles?|pages?)|See also|Further information):|Not to be confused with "
    r"|For [^.]{1,150}, see |This (?:article|page) is about |\"[^\"]{1,150}\" redirects? here"
)
_MAX_HATNOTE_LENGTH = 600


def without_apparatus(blocks: list[Block]) -> list[Block]:
    """Also drops each heading that is left with nothing under it."""
    kept: list[Block] = []
    waiting: list[Block] = []
    dropped_level = 0
    past_apparatus = False
    for heading, body in _sections(blocks):
        if heading:
            if dropped_level and heading.level > dropped_level:
                continue
            name = _plain(heading).lower().rstrip(":")
            has_prose = any(block.role is Role.PARAGRAPH for block in body)
            if name in _ALWAYS or (name in _OFTEN and (past_apparatus or not has_prose)):
                dropped_level = heading.level
                past_apparatus = past_apparatus or heading.level <= 2
                continue
            dropped_level = 0
            waiting = [*(parent for parent in waiting if parent.level < heading.level), heading]
        if body := [block for block in body if not _is_hatnote(block)]:
            kept += waiting + body
            waiting = []
    return kept


def _sections(blocks: list[Block]) -> Iterator[tuple[Block | None, list[Block]]]:
    heading = None
    body: list[Block] = []
    for block in blocks:
        if block.role is Role.HEADING:
            yield heading, body
            heading, body = block, []
        else:
            body.append(block)
    yield heading, body


def _is_hatnote(block: Block) -> bool:
    return len(block.marked) < _MAX_HATNOTE_LENGTH and _HATNOTE.match(block.marked) is not None


def _plain(block: Block) -> str:
    return without_link_marks(block.marked).replace(BOLD, "")
