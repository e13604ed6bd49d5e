"""How text is cut into searchable words, by language."""

import re
from collections.abc import Mapping
from functools import cache

import tantivy

WORD = re.compile(r"[^\W_]+")

# The Snowball stemmers that both engines have.
STEMMERS = {
    "ar": "arabic",
    "da": "danish",
    "de": "german",
    "en": "english",
    "es": "spanish",
    "fi": "finnish",
    "fr": "french",
    "hu": "hungarian",
    "it": "italian",
    "nl": "dutch",
    "no": "norwegian",
    "pt": "portuguese",
    "ro": "romanian",
    "ru": "russian",
    "sv": "swedish",
    "tr": "turkish",
}
_WITHOUT_STOP_WORDS = {"ar", "ro", "tr"}


@cache
def analyzer(language: str) -> tantivy.TextAnalyzer:
    builder = tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.simple())
    builder = builder.filter(tantivy.Filter.lowercase()).filter(tantivy.Filter.ascii_fold())
    if language in STEMMERS:
        builder = builder.filter(tantivy.Filter.stemmer(STEMMERS[language]))
    return builder.build()


def words(text: str) -> list[str]:
    return WORD.findall(text)


def with_words_replaced(text: str, replacements: Mapping[str, str]) -> str:
    return WORD.sub(lambda word: replacements.get(word[0], word[0]), text)


def is_stop_word(word: str, language: str) -> bool:
    return not _stop_word_filter(language).analyze(word)


@cache
def _stop_word_filter(language: str) -> tantivy.TextAnalyzer:
    builder = tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.raw()).filter(tantivy.Filter.lowercase())
    if language in STEMMERS.keys() - _WITHOUT_STOP_WORDS:
        builder = builder.filter(tantivy.Filter.stopword(STEMMERS[language]))
    return builder.build()
