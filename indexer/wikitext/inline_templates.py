"""What English Wikipedia's common inline templates show, as wikitext.

A dump's templates are mostly Lua and cannot be run, so these stand in for them.
"""

import calendar
import re
from collections.abc import Callable

from indexer.wikitext.marks import GAP, SEAM


class Call:
    """A template's arguments, by position (from 1) or by name."""

    def __init__(self, values: dict[str, str]) -> None:
        self._values = values

    def get(self, *keys: int | str) -> str:
        """The first of these arguments that is not blank."""
        return next(filter(None, (self._values.get(str(key), "").strip() for key in keys)), "")

    @property
    def positional(self) -> list[str]:
        """The unnamed arguments that are not blank."""
        return [self.get(key) for key in self._values if key.isdigit() and self.get(key)]


Renderer = Callable[[Call], str]

_RANGE_WORDS = {
    "-": "–", "–": "–", "to": " to ", "to(-)": " to ", "and": " and ", "and(-)": " and ", "or": " or ",
    "by": " by ", "x": " × ", "×": " × ", "+/-": " ± ", "±": " ± ", ",": ", ",
}  # fmt: skip
_UNITS = {
    "C": "°C", "F": "°F", "C-change": "°C", "F-change": "°F", "sqmi": "sq mi", "sqft": "sq ft",
    "cuft": "cu ft", "sqkm": "km2", "acre": "acres", "um": "μm", "ug": "μg", "USgal": "US gal",
    "impgal": "imp gal", "oilbbl": "barrels", "LT": "long tons", "ST": "short tons", "MT": "t",
}  # fmt: skip
_SCALED_UNIT = re.compile(r"e(3|6|9|12)(\D.*)")
_SCALES = {"3": "thousand", "6": "million", "9": "billion", "12": "trillion"}
_NUMBER = re.compile(r"[-−+]?[\d.,/+]+")
_MONTHS = {
    f"{number:{width}}": calendar.month_name[number] for number in range(1, 13) for width in ("", "02")
}
_ACCIDENTALS = {"flat": "♭", "b": "♭", "sharp": "♯", "#": "♯", "natural": "♮"}


def _argument(*keys: int | str) -> Renderer:
    return lambda call: call.get(*keys)


def _around(before: str, after: str = "", *keys: int | str) -> Renderer:
    return lambda call: (text := call.get(*keys, 1)) and before + text + after


def _joined(separator: str) -> Renderer:
    return lambda call: separator.join(call.positional)


def _constant(text: str) -> Renderer:
    return lambda _: text


def _prefix(text: str) -> Renderer:
    return lambda call: (text + call.get(1)).strip()


def _last(call: Call) -> str:
    return "".join(call.positional[-1:])


def _unit(code: str) -> str:
    if scaled := _SCALED_UNIT.fullmatch(code):
        return f"{_SCALES[scaled[1]]} {_UNITS.get(scaled[2], scaled[2])}"
    return _UNITS.get(code, code)


def _convert(call: Call) -> str:
    """The measure as the editor gave it, without the conversion."""
    values = call.positional
    shown = values[:1]
    place = 1
    while place + 1 < len(values) and values[place] in _RANGE_WORDS:
        shown += _RANGE_WORDS[values[place]], values[place + 1]
        place += 2
    if place < len(values):
        shown += " ", _unit(values[place])
    # A second number with a unit of its own continues the measure, as in 5 ft 6 in.
    if place + 2 < len(values) and _NUMBER.fullmatch(values[place + 1]) and values[place + 2].isalpha():
        shown += " ", values[place + 1], " ", _unit(values[place + 2])
    return "".join(shown)


def _value(call: Call) -> str:
    number, error, lower_error = call.get(1), call.get(2), call.get(3)
    if error:
        number += error + lower_error if lower_error or error.startswith("(") else f"±{error}"
    if exponent := call.get("e"):
        number += f"{'×' if number else ''}10<sup>{exponent}</sup>"
    unit = "/".join(filter(None, (call.get("u", "ul"), call.get("up", "upl"))))
    return f"{number} {unit}".strip()


def _fraction(call: Call) -> str:
    match call.positional:
        case [denominator]:
            return f"1/{denominator}"
        case [numerator, denominator]:
            return f"{numerator}/{denominator}"
        case [whole, numerator, denominator]:
            # The space also parts 1{{frac||1|2}} from its whole number.
            return f"{whole} {numerator}/{denominator}"
    return ""


def _date(call: Call) -> str:
    month = _MONTHS.get(call.get(2), call.get(2))
    return " ".join(filter(None, (call.get(3).lstrip("0"), month, call.get(1))))


def _as_of(call: Call) -> str:
    words = "" if call.get("bare") else "Since " if call.get("since") else "As of "
    return call.get("alt") or (words.lower() if call.get("lc") else words) + _date(call)


def _link(call: Call) -> str:
    return _piped(call.get(1), call.get(2))


def _piped(title: str, anchor: str) -> str:
    return title and (f"[[{title}|{anchor}]]" if anchor else f"[[{title}]]")


def _interlanguage_link(call: Call) -> str:
    # Until 2016 the language code came first.
    code_first = re.fullmatch("[a-z]{2}", call.get(1))
    return _piped(call.get(2 if code_first else 1), call.get("lt"))


def _japanese(call: Call) -> str:
    first, *others = call.positional[:3] or [""]
    return f"{first} ({', '.join(others)})" if others else first


def _chinese(call: Call) -> str:
    return ", ".join(filter(None, (call.get("c", "s", "t", 1), call.get("p"))))


def _ship(prefix: str) -> Renderer:
    return _around(f"{prefix} ")


def _author_and_year(call: Call) -> str:
    *authors, year = call.positional or [""]
    return f"{' & '.join(authors)} ({year})" if authors else year


def _isotope(call: Call) -> str:
    return "-".join(call.positional[:2])


def _bulleted(call: Call) -> str:
    return "".join(f"\n* {entry}" for entry in call.positional) + "\n"


_RENDERERS_BY_NAMES: dict[str, Renderer] = {
    "nowrap|nobr|nobreak|no wrap|nowraplinks|small|smaller|big|larger|large|midsize|sc|smallcaps|small caps|"
    "smallcaps all|nocaps|noitalic|nobold|em|var|mvar|math|code|kbd|samp|mono|u|underline|"
    "abbr|abbrlink|tooltip|avoid wrap|dna sequence|ipalink|ipa link|"
    "visible anchor|vanchor|unicode|polytonic|iast|hebrew|nihongo2|ssub|sub|subscript|formatnum|nts|lc|uc|"
    "lcfirst|ucfirst|proper name|linktext|vr|keypress|key press|railgauge|track gauge|oldstyledate|"
    "subatomicparticle|taxon italics|species|citation needed span|cn span|clarify span|bibleverse-nb|"
    "equationnote|date|flag|flagcountry|flagu|gene|text|not translated": _argument(1, "text"),
    "lang|langx|rtl-lang|script|color|colour|font color|resize|wikt-lang|native name": _argument(2, "text"),
    "transl|transliteration|translit|tlit": _last,
    "chem|chem2|sic|not a typo|typo|as written|gaps": _joined(""),
    "hlist": _joined(", "),
    "bibleref|bibleref2|bibleverse": lambda call: " ".join(call.positional[:2]),
    "ship": lambda call: " ".join(call.positional[:2]),
    "convert|cvt": _convert,
    "val": _value,
    "frac|sfrac|fraction": _fraction,
    "as of|asof": _as_of,
    "birth date|death date|start date|end date|birth date and age|death date and age|dts": _date,
    "w|annotated link|anli": _link,
    "ill|illm|interlanguage link|interlanguage link multi": _interlanguage_link,
    "nihongo|nihongo3": _japanese,
    "zh|lang-zh": _chinese,
    "harvtxt|harvp": _author_and_year,
    "nuclide|nuclide2|simplenuclide|simple nuclide": _isotope,
    "ubl|unbulleted list|bulleted list|ordered list": _bulleted,
    "su": lambda call: f"<sub>{call.get('b')}</sub><sup>{call.get('p')}</sup>",
    "music": lambda call: _ACCIDENTALS.get(call.get(1), ""),
    "columns-list|column-list|div col|plainlist|plain list|flatlist": lambda call: (
        f"\n{call.get('content') or _last(call)}\n" if "*" in (call.get("content") or _last(call)) else ""
    ),
    "quote|blockquote|cquote|quotation|bquote|poem quote": _around("\n\n", "\n\n", "text", "quote"),
    "sup|superscript": _around("<sup>", "</sup>"),
    "strong": _around("<b>", "</b>"),
    "e|x10^": _around("×10<sup>", "</sup>"),
    "10^": _around("10<sup>", "</sup>"),
    "angbr|angbr ipa|angle bracket": _around("⟨", "⟩"),
    "ipablink": _around("&#91;", "&#93;"),
    "ipaslink": _around("/", "/"),
    # A sound that the sentence is about. With a language code, or in brackets, it is a pronunciation.
    "ipa": lambda call: "" if call.get(2) else GAP + call.get(1) + GAP,
    "sqrt|radic": _around("√"),
    "gloss": _around("&#39;", "&#39;"),
    "lit|literal translation": _around("lit. "),
    "mya|ma": _around("", " million years ago"),
    "isbn": _around("ISBN "),
    "us patent": _around("U.S. patent "),
    "circa|c.|ca": _prefix("c. "),
    "floruit|fl.": _prefix("fl. "),
    "née|nee": _prefix("née "),
    "us$|usd": _prefix("US$"),
    "gbp": _prefix("£"),
    "eur|euro": _prefix("€"),
    "jpy": _prefix("¥"),
    "cad": _prefix("CA$"),
    **{prefix.lower(): _ship(prefix) for prefix in ("USS", "HMS", "SMS", "RMS", "SS", "MV")},
    "nbsp|nbs|sp|space|spaces|thinsp|thin space|hsp|hair space|nnbsp|br|break": _constant("&nbsp;"),
    "ndash|endash|en dash": _constant("–"),
    "mdash|emdash|em dash|mdashb|--": _constant("—"),
    "snd|snds|spnd|spaced ndash|spaced en dash|dash": _constant(" – "),
    "·|dot|middot|•|bull": _constant(" · "),
    "nbhyph|hyphen": _constant("&#45;"),
    "'|`": _constant("&#39;"),
    "'s": _constant("&#39;s"),
    "' \"": _constant('&#39;"'),
    "\" '": _constant('"&#39;'),
    "=": _constant("&#61;"),
    "pipe": _constant("&#124;"),
    "shy|soft hyphen|wbr|zwsp|zwj|zwnj|wj": _constant(SEAM),
    "okina": _constant("ʻ"),
    "ld50": _constant("LD50"),
    "co2": _constant("CO2"),
    "h2o": _constant("H2O"),
    "eqm": _constant("⇌"),
    "pi": _constant("π"),
    "pm|±": _prefix("±"),
    "times": _constant("×"),
    "minus": _constant("−"),
    "degree|deg": _constant("°"),
    "prime": lambda call: call.get(1) + "′",
}
_RENDERERS = {name: renderer for names, renderer in _RENDERERS_BY_NAMES.items() for name in names.split("|")}
_RENDERERS["!"] = _constant("|")
_RENDERERS_BY_PREFIX = {"lang-": _argument(1, "text"), "script/": _argument(1), "zh-": _chinese}


def renderer_of(name: str) -> Renderer | None:
    """None for a template that adds no prose: an infobox, a citation, a pronunciation, an unknown one."""
    if renderer := _RENDERERS.get(name.partition(":")[0]):
        return renderer
    return next((found for prefix, found in _RENDERERS_BY_PREFIX.items() if name.startswith(prefix)), None)
