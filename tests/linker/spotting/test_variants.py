from linker.spotting.variants import Variants, respellings

SYNONYMS = [[f"kidney {head}", f"renal {head}"] for head in ("failure", "stone", "cyst")]
ADJECTIVES = [[f"{root}emia", f"{root}emic"] for root in ("anoth", "isch", "leuk", "septic", "hyperglyc")]


def test_words_that_stand_for_each_other_are_learnt():
    assert "renal cancer" in Variants(SYNONYMS, "en").of(["kidney cancer"])


def test_words_that_tell_concepts_apart_are_not():
    distinct = [
        [f"{word} {head}"]
        for head in ("aaaa", "bbbb", "cccc", "dddd", "eeee")
        for word in ("kidney", "renal")
    ]
    assert "renal cancer" not in Variants(SYNONYMS + distinct, "en").of(["kidney cancer"])


def test_adjectives_are_learnt():
    assert Variants(ADJECTIVES, "en").of(["bacteremia"]) == {"bacteremic"}


def test_word_order_varies_in_english_only():
    assert "carcinoma of the breast" in Variants([], "en").of(["breast carcinoma"])
    assert "breast carcinoma" in Variants([], "en").of(["carcinoma of the breast"])
    assert "renal cell carcinoma" in Variants([], "en").of(["carcinoma , renal cell"])
    assert Variants([], "de").of(["breast carcinoma"]) == set()


def test_respellings():
    assert [*respellings("Anti-inflammatory")] == ["Antiinflammatory"]
    assert [*respellings("Lesch–Nyhan syndrome")] == ["Lesch–Nyhan"]
    assert [*respellings("Coronary artery disease")] == []
    assert {"type 2 Atelosteogenesis", "Atelosteogenesis type 2"} < {
        *respellings("Atelosteogenesis, type II")
    }


def test_only_the_best_attested_endings_are_learnt():
    def concepts(ending, count):
        return [(f"{letter}oot{ending}n", f"{letter}oot{ending}n{ending}") for letter in "bcdfghjk"[:count]]

    chance = [a + b for a in "bcdfghjklm" for b in "aeiouyrstv"]
    keys = [pair for ending in chance for pair in concepts(ending, 5)] + concepts("ic", 8)
    variants = Variants(keys, "en").of(["protein"])
    assert "proteinic" in variants
    assert len(variants) == 80
