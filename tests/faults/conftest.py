import json
import shutil

import pytest

import conceptary
from tests.wikis import build_kb

PAGES = {
    "Influenza": "An illness that brings [[fever]] and a [[cough]]. Influenza spreads in winter.",
    "Fever": "A sign of [[influenza]], often with a [[cough]]. A fever passes.",
    "Cough": "A sign of [[influenza]], often with [[fever]]. A cough may last.",
}


@pytest.fixture(scope="session")
def small_kb(tmp_path_factory):
    """Its dump, wiki.xml, lies beside it."""
    folder = tmp_path_factory.mktemp("small")
    build_kb(folder, PAGES)
    return folder / "kb"


@pytest.fixture(scope="session")
def trained_kb(starter_kb, tiny_encoder, tmp_path_factory):
    path = shutil.copytree(starter_kb, tmp_path_factory.mktemp("trained") / "kb")
    conceptary.open(path).train(tiny_encoder, epochs=1, device="cpu", force=True)
    return path


@pytest.fixture
def kb(small_kb, tmp_path):
    return shutil.copytree(small_kb, tmp_path / "kb")


@pytest.fixture
def trained(trained_kb, tmp_path):
    return shutil.copytree(trained_kb, tmp_path / "trained")


@pytest.fixture
def notes(tmp_path):
    """A file of 1,200 documents, which is more than one transaction or batch takes."""
    path = tmp_path / "notes.jsonl"
    lines = (json.dumps({"id": f"note {n}", "text": f"Influenza and fever, day {n}."}) for n in range(1200))
    path.write_text("\n".join(lines))
    return path
