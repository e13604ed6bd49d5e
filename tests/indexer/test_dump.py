import bz2
import gzip
import random
import socket
from xml.sax.saxutils import escape

import pytest

from indexer.sources.dump import Dump
from kb.errors import CutOffDumpError, InputError, LimitError
from kb.page import Link, PageKind
from kb.site import Site

TAIL = "</mediawiki>\n"


def head(schema="0.11", case="first-letter"):
    return f"""<mediawiki xmlns="http://www.mediawiki.org/xml/export-{schema}/" xml:lang="de">
      <siteinfo><sitename>Probe</sitename><base>https://wiki.example/wiki/Start/Seite</base><case>{case}</case>
        <namespaces><namespace key="0"/><namespace key="14">Kategorie</namespace></namespaces>
      </siteinfo>"""


def revision(text, number=7, year=2020, extra=""):
    return (
        f"<revision><id>{number}</id><timestamp>{year}-01-01T00:00:00Z</timestamp>"
        f"<contributor><id>99</id></contributor>{extra}<text>{escape(text)}</text></revision>"
    )


def page(title, text="Text.", namespace=0, inside=None):
    return f"<page><title>{title}</title><ns>{namespace}</ns><id>3</id>{inside or revision(text)}</page>\n"


def plain(parts):
    return "".join(parts).encode()


def single_bz2(parts):
    return bz2.compress(plain(parts), compresslevel=1)


def gz(parts):
    return gzip.compress(plain(parts))


def multistream(parts):
    return b"".join(bz2.compress(part.encode()) for part in parts)


every_packing = pytest.mark.parametrize("pack", [plain, single_bz2, gz, multistream])


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "dump"
        path.write_bytes(content)
        return path

    return save


@pytest.fixture(scope="module")
def long_dump():
    """Fills several bz2 blocks and several batches."""
    noise = random.Random(1)
    pages = [
        page(f"Seite {number}", f"[[Ziel {number}]] {noise.randbytes(15_000).hex()}") for number in range(40)
    ]
    return [head(), *pages, TAIL]


def titles(pages):
    return [page.title for page in pages]


def refusal(path, kind=InputError, partial=False):
    with pytest.raises(kind) as raised:
        list(Dump(path).pages(partial))
    message = str(raised.value)
    assert str(path) in message
    assert "\n" not in message
    return message


@every_packing
@pytest.mark.parametrize("schema", ["0.10", "0.11"])
def test_reads_every_packing_and_schema(saved, pack, schema):
    pages = [
        page("Lunge", "Ein [[Organ]] & mehr.<ref>x</ref>[[Kategorie:Atmung]]"),
        page("Vorlage:Kasten", namespace=10),
        page("Pulmo", inside='<redirect title="Lunge"/>' + revision("#WEITERLEITUNG [[Lunge#Bau]]")),
        page("Kategorie:Atmung", "[[Kategorie:Körper]]", namespace=14),
    ]
    dump = Dump(saved(pack([head(schema), *pages, TAIL])))
    article, redirect, category = dump.pages()
    assert dump.site == Site("Probe", "de", "https://wiki.example/wiki/", True, {"Kategorie": 14})
    assert (article.page_id, article.revision_id, article.text) == (3, 7, "Ein Organ & mehr.")
    assert (article.links, article.categories) == ((Link(4, 9, "Organ"),), ("Atmung",))
    assert (redirect.redirect, redirect.redirect_to_section) == ("Lunge", True)
    assert (category.title, category.kind, category.categories) == ("Atmung", PageKind.CATEGORY, ("Körper",))
    assert dump.cut_off is None


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_reads_a_dump_saved_by_an_editor(saved, encoding):
    xml = (head() + page("Körper", "Eins\n\nZwei") + TAIL).replace("\n", "\r\n")
    (found,) = Dump(saved(xml.encode(encoding))).pages()
    assert (found.title, found.text) == ("Körper", "Eins\n\nZwei")


def test_a_case_sensitive_wiki_keeps_small_letters(saved):
    assert titles(Dump(saved(plain([head(case="case-sensitive"), page("pH"), TAIL]))).pages()) == ["pH"]


def test_takes_the_main_text_of_the_newest_revision(saved):
    slot = "<content><role>extra</role><model>json</model><text>{}</text></content>"
    history = revision("Alt.", 1, 2010) + revision("Neu.", 2, 2022, slot) + revision("Mittel.", 3, 2015)
    pages = [
        page("Lunge", inside=history),
        page("Daten", inside=revision("{}", extra="<model>json</model>")),
        page("Leer", inside='<revision><id>5</id><text deleted="deleted"/></revision>'),
    ]
    found = Dump(saved(plain([head(), *pages, TAIL]))).pages()
    assert [(p.title, p.revision_id, p.text) for p in found] == [("Lunge", 2, "Neu."), ("Leer", 5, "")]


def test_workers_keep_the_order_and_progress_reaches_the_end(saved, long_dump):
    progress = []
    pages = list(Dump(saved(gz(long_dump))).pages(on_progress=progress.append))
    assert [(p.title, p.links[0].target) for p in pages] == [(f"Seite {n}", f"Ziel {n}") for n in range(40)]
    assert progress == sorted(progress)
    assert progress[-1] == 1


@every_packing
def test_a_cut_in_the_xml_says_where_and_partial_keeps_the_whole_pages(saved, pack):
    path = saved(pack([head(), page("Eins"), page("Zwei"), page("Drei")[:-30]]))
    message = refusal(path, CutOffDumpError)
    assert 'after 2 whole pages, the last being "Zwei"' in message
    assert "--partial" in message
    dump = Dump(path)
    assert titles(dump.pages(partial=True)) == ["Eins", "Zwei"]
    assert message.startswith(dump.cut_off)


@every_packing
def test_a_broken_download_is_cut_off(saved, long_dump, pack):
    whole = pack(long_dump)
    path = saved(whole[: len(whole) // 2])
    message = refusal(path, CutOffDumpError)
    kept = titles(Dump(path).pages(partial=True))
    assert 15 <= len(kept) <= 20
    assert kept == [f"Seite {number}" for number in range(len(kept))]
    assert f'"{kept[-1]}"' in message


def test_a_cut_at_any_byte_keeps_the_pages_before_it(saved):
    start, rest = plain([head(), page("Eins")]), plain([page("Körper", "ä & ö"), TAIL.strip()])
    for length in range(len(rest)):
        dump = Dump(saved(start + rest[:length]))
        assert titles(dump.pages(partial=True)) == ["Eins", "Körper"][: 1 + (b"</page>" in rest[:length])]
        assert dump.cut_off


@every_packing
def test_damage_is_no_cut(saved, long_dump, pack):
    content = bytearray(pack(long_dump))
    content[len(content) // 2 : len(content) // 2 + 50] = bytes(50)
    assert "is damaged" in refusal(saved(content), partial=True)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"name,type\nlung,organ\n", "no MediaWiki dump"),
        (b"<!DOCTYPE html><html><body>Not found</body></html>", "no MediaWiki dump"),
        (b"<feed><page/></feed>", "is XML, but no MediaWiki dump"),
        (bz2.compress(b"600:10:Lunge\n"), "no MediaWiki dump"),
        (b"BZh9 and then nothing of the kind", "cannot unpack"),
        (bytes(range(256)), "no MediaWiki dump"),
        (head().encode()[:120], "ends before its first page"),
    ],
    ids=["empty", "csv", "html", "other xml", "index", "false bz2", "binary", "head only"],
)
def test_a_file_that_is_no_dump_is_refused_on_opening(saved, content, cause):
    with pytest.raises(InputError, match=cause):
        Dump(saved(content))


def test_a_missing_file_and_a_folder(tmp_path):
    assert "No such file" in refusal(tmp_path / "absent.xml")
    assert "is a folder" in refusal(tmp_path)


def with_entity(declarations):
    used = page("Eins").replace("Text.", "&e;")
    return plain([f"<!DOCTYPE mediawiki {declarations}>", head().replace("Probe", "&e;"), used, TAIL])


def test_an_entity_never_reads_a_file(saved, tmp_path):
    private = tmp_path / "private.txt"
    private.write_text("not for the index")
    assert "not for" not in refusal(saved(with_entity(f'[<!ENTITY e SYSTEM "{private.as_uri()}">]')))


@pytest.mark.parametrize("declarations", ['SYSTEM "{}"', '[<!ENTITY e SYSTEM "{}">]'])
def test_an_entity_is_never_fetched(saved, declarations):
    with socket.create_server(("127.0.0.1", 0)) as server:
        refusal(saved(with_entity(declarations.format(f"http://127.0.0.1:{server.getsockname()[1]}/e"))))
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_nested_entities_are_not_expanded(saved):
    levels = "".join(f'<!ENTITY e{level} "{f"&e{level + 1};" * 10}">' for level in range(10))
    assert "no MediaWiki dump" in refusal(
        saved(with_entity(f'[<!ENTITY e "&e0;">{levels}<!ENTITY e10 "x">]'))
    )


def test_an_undefined_entity_is_damage(saved):
    broken = page("Zwei").replace("Text.", "&nope;")
    assert "damaged after 1 whole page," in refusal(saved(plain([head(), page("Eins"), broken, TAIL])))


@pytest.mark.parametrize("filling", ["a", "<a>text</a>", "<!-- note -->"])
def test_an_overlarge_page_is_refused(saved, filling):
    large = page("Zwei", inside=f"<revision><text>{filling * (10_000_000 // len(filling))}</text></revision>")
    message = refusal(saved(gz([head(), page("Eins"), large, TAIL])), LimitError, partial=True)
    assert '"Eins": one page may take at most 8 MB' in message


def test_a_compression_bomb_is_refused(saved):
    stream = multistream([page("Vorlage:A", "a" * 4_000_000, namespace=10)])
    assert "1,000 times its size" in refusal(saved(multistream([head()]) + stream * 10_000), LimitError)


def test_an_endless_head_is_refused(saved):
    assert "before its first page" in refusal(saved(gz([head(), " " * 10_000_000])), LimitError)
