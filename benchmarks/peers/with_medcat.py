"""MedCAT with its default settings. Given texts and word vectors, it gets its unsupervised training."""

import csv
import os
import random
import re
from collections import Counter
from pathlib import Path

from shapes import Json, Link

os.environ["MEDCAT_DISABLE_VERSION_CHECK"] = "true"  # or importing it asks PyPI

import numpy as np
from medcat.cat import CAT
from medcat.config import Config
from medcat.model_creation.cdb_maker import CDBMaker
from medcat.vocab import Vocab

_PACK = "pack"


def build(folder: Path, lesson: Json) -> None:
    with (folder / "names.csv").open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file)
        table.writerow(["cui", "name", "name_status"])
        for concept, names in enumerate(lesson["concepts"]):
            table.writerows([f"C{concept}", name, "A" if n else "P"] for n, (name, _) in enumerate(names))
    config, texts = Config(), lesson.get("texts")
    cdb = CDBMaker(config).prepare_csvs([str(folder / "names.csv")])
    cat = CAT(cdb, _vocabulary(texts, lesson["vectors"]) if texts else Vocab(), config)
    if texts:
        random.seed(1)
        np.random.seed(1)
        cat.trainer.train_unsupervised(texts)
    cat.save_model_pack(str(folder), _PACK, make_archive=False, add_hash_to_pack_name=False)


def _vocabulary(texts: list[str], spacy_model: str) -> Vocab:
    import spacy

    known, vocabulary = spacy.load(spacy_model).vocab, Vocab()
    for word, count in Counter(re.findall(r"\w+", " ".join(texts).lower())).items():
        vocabulary.add_word(word, count, known.get_vector(word) if known.has_vector(word) else None)
    vocabulary.init_cumsums()
    return vocabulary


def load(folder: Path) -> Link:
    cat = CAT.load_model_pack(str(folder / _PACK))
    return lambda document: [
        (found["start"], found["end"], int(found["cui"][1:]))
        for found in cat.get_entities(document["text"])["entities"].values()
    ]
