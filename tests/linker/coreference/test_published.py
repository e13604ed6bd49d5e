import numpy as np
import pytest

from kb.progress import Progress
from linker.coreference.comparing import Comparison, shipped_weights
from linker.coreference.entities import EntityDocument
from linker.coreference.published import DISSIMILARITIES, SIMILARITIES
from linker.coreference.resolving import entities_of
from linker.coreference.rows import Pairs

JENNER = {"names": ["Edward Jenner"], "type": "PER", "context": "smallpox vaccine"}
PASTEUR = {"names": ["Louis Pasteur"], "type": "PER", "context": "rabies vaccine"}
WHO = {"names": ["World Health Organization"], "type": "ORG"}
CDC = {"names": ["CDC", "Centers for Disease Control and Prevention"], "type": "ORG"}


@pytest.fixture(scope="module")
def compare(starter):
    linker = starter._live_linker().current()

    def compare(*given):
        described = [EntityDocument(str(place), **one) for place, one in enumerate(given)]
        return Comparison(entities_of(described, linker, False, Progress()), linker, Progress())

    return compare


@pytest.fixture(scope="module")
def features(compare):
    def features(first, second):
        [values] = compare(first, second).published_features(Pairs(np.array([0]), np.array([1])))
        return dict(zip((*SIMILARITIES, *DISSIMILARITIES), values.tolist(), strict=True))

    return features


def firing(values):
    return {name for name in DISSIMILARITIES if values[name]}


def test_two_names_of_one_concept_have_every_similarity(features):
    values = features({"names": ["flu"], "context": "fever"}, {"names": ["influenza"], "context": "fever"})
    assert all(0 < values[name] <= 1.001 for name in SIMILARITIES)
    assert values["same top article, weighted"] < values["same top article"] == 1
    assert not firing(values)


def test_two_people(features):
    values = features(JENNER, PASTEUR)
    assert firing(values) == {"people with different top articles", "different people, weighted"}
    assert 0 < values["different people, weighted"] < 1
    assert not firing(features(JENNER, JENNER | {"names": ["Jenner"]}))


def test_two_organisations(features):
    expected = {"organisations with different top articles", "different organisations, weighted"}
    assert firing(features(WHO, CDC)) == expected
    assert not firing(features(WHO, JENNER))
    assert not firing(features(WHO, WHO | {"names": ["WHO"]}))


def test_the_knowledge_bases_types_serve_where_the_caller_gives_none(features):
    assert "people with different top articles" in firing(
        features(JENNER | {"type": ""}, PASTEUR | {"type": ""})
    )


def test_two_senses_of_one_disambiguation_page(features):
    values = features(
        {"names": ["cell"], "context": "prison prisoner jail locked crime"},
        {"names": ["cell"], "context": "membrane nucleus living organism DNA"},
    )
    assert firing(values) == {"top articles in one disambiguation set"}


def test_the_svm_joins_synonyms_and_parts_people(compare):
    labels = compare(WHO, WHO | {"names": ["WHO"]}, JENNER, PASTEUR).published_clusters(shipped_weights())
    assert labels.tolist() == [0, 0, 1, 2]
