import pickle

import pytest


@pytest.fixture
def nlp():
    import spacy

    return spacy.blank("en")


def entities(doc):
    return [(entity.text, entity.label_, entity.kb_id_) for entity in doc.ents]


def test_mentions_become_entities_that_survive_saving(nlp, starter_kb, tmp_path):
    import spacy

    nlp.add_pipe("conceptary", config={"kb": str(starter_kb), "types": ["symptom"]})
    nlp.to_disk(tmp_path)
    for pipeline in (nlp, spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp))):
        doc, empty = pipeline.pipe(["😷 Flu causes fever.", ""])
        doc = spacy.tokens.Doc(nlp.vocab).from_bytes(doc.to_bytes())
        assert (entities(doc), entities(empty)) == ([("fever", "symptom", "Fever")], [])
        assert doc.ents[0]._.mention.concept.identifiers["mesh"] == ["D005334"]


@pytest.mark.parametrize(("link_ents", "more"), [(False, ["Fever"]), (True, [])])
def test_another_component_keeps_its_entities(nlp, starter_kb, link_ents, more):
    patterns = [{"label": "ILL", "pattern": "Flu"}, {"label": "ORG", "pattern": "Xqz"}]
    nlp.add_pipe("entity_ruler").add_patterns(patterns)
    nlp.add_pipe("conceptary", config={"kb": str(starter_kb), "link_ents": link_ents})
    doc = nlp("Flu at Xqz causes fever.")
    assert entities(doc)[:2] == [("Flu", "ILL", "Influenza"), ("Xqz", "ORG", "")]
    assert [span.kb_id_ for span in doc.spans["conceptary"]] == ["Influenza", *more]
