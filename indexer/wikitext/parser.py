"""Runs the steps from a page's wikitext to its parsed form."""

import re

from indexer.titles import normalise_title
from indexer.wikitext import lead
from indexer.wikitext.apparatus import without_apparatus
from indexer.wikitext.blocks import read_blocks
from indexer.wikitext.extension_tags import strip_extension_tags
from indexer.wikitext.html_tags import strip_html_tags
from indexer.wikitext.kinds import is_hidden_category, kind_of_article
from indexer.wikitext.links import LinkReader
from indexer.wikitext.marks import read_marks, without_controls
from indexer.wikitext.prefixes import ARTICLE_NAMESPACE, CATEGORY_NAMESPACE
from indexer.wikitext.redirects import written_redirect
from indexer.wikitext.senses import read_senses
from indexer.wikitext.tables import drop_tables
from indexer.wikitext.templates import expand_templates
from kb.page import Page, PageKind
from kb.site import Site

PAGE_NAMESPACES = frozenset({ARTICLE_NAMESPACE, CATEGORY_NAMESPACE})

# Upper case only, which spares Python's __init__.
_BEHAVIOUR_SWITCH = re.compile(
    r"__((?:[A-ZÀ-ÞА-Я]{1,30}_?){1,6}?|(?i:(?:no|force)?toc|no(?:gallery|editsection)|hiddencat))__"
)
_CATEGORY_REDIRECT_TEMPLATES = {"category redirect", "categoryredirect", "cat redirect", "catredirect"}


def parse_page(
    title: str,
    namespace: int,
    page_id: int,
    revision_id: int,
    wikitext: str,
    site: Site,
    redirect_title: str = "",
) -> Page | None:
    """Parses an article or category page; `title` is the full one, as in "Category:Viruses".

    `redirect_title` is the target that the source reports, if it does. The answer is None for other
    namespaces, illegal titles, category redirects, and redirects that lead to no article of this wiki.
    """
    is_category = namespace == CATEGORY_NAMESPACE
    name = normalise_title(title.split(":", 1)[-1] if is_category else title, site)
    if namespace not in PAGE_NAMESPACES or name is None:
        return None
    reader = LinkReader(site)
    wikitext = strip_extension_tags(without_controls(wikitext))

    written = written_redirect(wikitext, known_to_redirect=bool(redirect_title))
    if redirect_title or written is not None:
        in_text = reader.article(written or "")
        target = reader.article(redirect_title) if redirect_title else in_text
        if is_category or target is None:
            return None
        return Page(
            name,
            PageKind.REDIRECT,
            page_id,
            revision_id,
            redirect=target.title,
            redirect_to_section=(in_text or target).to_section,
        )

    wikitext, templates = expand_templates(wikitext, name)
    if is_category and not templates.isdisjoint(_CATEGORY_REDIRECT_TEMPLATES):
        return None
    parts = _BEHAVIOUR_SWITCH.split(wikitext)
    wikitext, switches = "".join(parts[::2]), {switch.upper() for switch in parts[1::2]}
    blocks = without_apparatus(read_blocks(reader.mark(strip_html_tags(drop_tables(wikitext)))))
    text, links = read_marks("\n\n".join(block.marked for block in blocks), reader.targets)
    opening = lead.first_paragraph(blocks)
    description = lead.first_sentence(opening)
    kind = (
        PageKind.CATEGORY if is_category else kind_of_article(name, description, blocks, templates, switches)
    )
    return Page(
        name,
        kind,
        page_id,
        revision_id,
        text=text,
        links=links,
        description=description,
        bold_names=lead.bold_names(opening),
        categories=reader.categories(wikitext),
        hidden=is_category and is_hidden_category(templates, switches),
        senses=read_senses(name, blocks, reader.targets) if kind is PageKind.DISAMBIGUATION else (),
    )
