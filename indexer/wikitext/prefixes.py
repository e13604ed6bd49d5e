"""Tells where a link leads from what precedes its first colon: a namespace, another wiki, or an article."""

import re
from enum import Enum, auto

from kb.site import Site

ARTICLE_NAMESPACE = 0
FILE_NAMESPACE = 6
CATEGORY_NAMESPACE = 14

# Every wiki accepts these beside its own names; siteinfo does not list them.
_CANONICAL_NAMESPACES = {
    "media": -2, "special": -1, "talk": 1, "user": 2, "user talk": 3, "project": 4, "wp": 4,
    "project talk": 5, "wt": 5, "wikipedia talk": 5, "file": 6, "image": 6, "file talk": 7, "image talk": 7,
    "mediawiki": 8, "mediawiki talk": 9, "template": 10, "template talk": 11, "help": 12, "help talk": 13,
    "category": 14, "category talk": 15, "portal": 100, "draft": 118, "module": 828,
    "分类": 14, "分類": 14, "カテゴリ": 14,  # The Chinese and Japanese wikis list only "Category".
}  # fmt: skip
_OTHER_WIKIS = """
    w wikipedia wikt wiktionary s wikisource oldwikisource q wikiquote b wikibooks n wikinews v wikiversity
    voy wikivoyage c commons d wikidata f wikifunctions m meta metawikimedia mw species wikispecies wmf
    foundation wikimedia incubator outreach wikitech phab phabricator bugzilla toolforge toollabs tools
    translatewiki wikia fandom wikitravel gutenberg doi arxiv hdl issn pmid rfc oeis google imdbname imdbtitle
    iarchive scores openstreetmap osmwiki mos
"""
_LANGUAGES = """
    aa ab ace ady af ak als alt am ami an ang ann anp ar arc ary arz as ast atj av avk awa ay az azb ba ban
    bar bat-smg bbc bcl bdr be be-tarask be-x-old bew bg bh bi bjn blk bm bn bo bpy br bs btm bug bxr ca
    cbk-zam cdo ce ceb ch cho chr chy ckb co cr crh cs csb cu cv cy cz da dag de dga din diq dk dsb dtp dty dv
    dz ee el eml en eo es et eu ext fa fat ff fi fiu-vro fj fo fon fr frp frr fur fy ga gag gan gcr gd gl glk
    gn gom gor got gpe gsw gu guc gur guw gv ha hak haw he hi hif ho hr hsb ht hu hy hyw hz ia iba id ie ig
    igl ii ik ilo inh io is it iu ja jam jbo jp jv ka kaa kab kbd kbp kcg kg kge ki kj kk kl km kn knc ko koi
    kr krc ks ksh ku kus kv kw ky la lad lb lbe lez lfn lg li lij lld lmo ln lo lrc lt ltg lv lzh mad mai
    map-bms mdf mg mh mhr mi min mk ml mn mni mnw mo mr mrj ms mt mus mwl my myv mzn na nah nan nap nb nds
    nds-nl ne new ng nia nl nn no nov nqo nr nrm nso nup nv ny oc olo om or os pa pag pam pap pcd pcm pdc pfl
    pi pih pl pms pnb pnt ps pt pwn qu rki rm rmy rn ro roa-rup roa-tara rsk ru ru-sib rue rup rw sa sah sat
    sc scn sco sd se sg sgs sh shi shn si simple sk skr sl sm smn sn so sq sr srn ss st stq su sv sw syl szl
    szy ta tay tcy tdd te tet tg th ti tig tk tl tlh tly tn to tok tokipona tpi tr trv ts tt tum tw ty tyv udm
    ug uk ur uz ve vec vep vi vls vo vro wa war wo wuu xal xh xmf yi yo yue za zea zgh zh zh-classical zh-cn
    zh-min-nan zh-tw zh-yue zu
"""
# Siteinfo omits a language's other names for the file namespace, such as "Bild".
_MEDIA_FILE = re.compile(
    r"\.(?:jpe?g|png|gif|svg|tiff?|webp|og[agv]|webm|wav|mp3|pdf|djvu)\s*$", re.IGNORECASE
)


class Destination(Enum):
    ARTICLE = auto()
    FILE = auto()
    CATEGORY = auto()
    OTHER_NAMESPACE = auto()
    OTHER_LANGUAGE = auto()
    OTHER_WIKI = auto()


_FOREIGN = {
    **dict.fromkeys(_OTHER_WIKIS.split(), Destination.OTHER_WIKI),
    **dict.fromkeys(_LANGUAGES.split(), Destination.OTHER_LANGUAGE),
}
_BY_NAMESPACE = {FILE_NAMESPACE: Destination.FILE, CATEGORY_NAMESPACE: Destination.CATEGORY}


class Prefixes:
    def __init__(self, site: Site) -> None:
        own = {name.lower(): number for name, number in site.namespaces.items() if name}
        self._namespaces = _CANONICAL_NAMESPACES | own
        self._language = site.language

    def split(self, target: str) -> tuple[Destination, str]:
        """Where `target` leads, and the rest of it after any prefix."""
        written, colon, rest = target.partition(":")
        if not colon:
            return Destination.ARTICLE, target
        prefix = " ".join(written.replace("_", " ").lower().split())
        if prefix in self._namespaces:
            return _BY_NAMESPACE.get(self._namespaces[prefix], Destination.OTHER_NAMESPACE), rest
        # "It: Chapter Two" and "V: The Series" are titles, though "it" and "v" are prefixes.
        reads_as_title = len(prefix) <= 3 and not written.islower() and rest.startswith(" ")
        if prefix in _FOREIGN and not reads_as_title:
            if prefix == self._language and ":" not in rest:
                return Destination.ARTICLE, rest
            return _FOREIGN[prefix], rest
        return (Destination.FILE, rest) if _MEDIA_FILE.search(rest) else (Destination.ARTICLE, target)
