import os
import re
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import settings

import conceptary
from conceptary.building import STARTER_WIKI, build_starter

pytest_plugins = [f"tests.servers.{path.stem}" for path in Path(__file__).parent.glob("servers/[a-z]*.py")]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A developer's own cluster and credentials must never be used by a test.
for name in [name for name in os.environ if name.startswith("CONCEPTARY_")]:
    if not name.startswith("CONCEPTARY_TEST_"):
        del os.environ[name]


@pytest.fixture(scope="session")
def starter_kb(tmp_path_factory):
    """The folder of a knowledge base built from the starter wiki. Copy it before changing it."""
    path = tmp_path_factory.mktemp("starter") / "kb"
    build_starter(path)
    return path


@pytest.fixture(scope="session")
def starter(starter_kb):
    return conceptary.open(starter_kb)


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    """The folder of a small BERT with random weights, laid out as BioBERT's is: no tokenizer settings."""
    import torch
    from transformers import BertConfig, BertModel

    folder = tmp_path_factory.mktemp("encoders") / "tiny-biobert"
    text = " ".join(path.read_text(encoding="utf-8") for path in sorted(STARTER_WIKI.glob("*.xml")))
    letters = sorted(set(text) - set(" \n\t"))
    words = [word for word, _ in Counter(re.findall(r"[A-Za-z]{2,}", text)).most_common(3000)]
    vocabulary = [
        "[PAD]",
        "[UNK]",
        "[CLS]",
        "[SEP]",
        "[MASK]",
        *letters,
        *(f"##{c}" for c in letters),
        *words,
    ]
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 64}
    BertModel(BertConfig(vocab_size=len(vocabulary), **sizes)).save_pretrained(folder)
    (folder / "vocab.txt").write_text("\n".join(vocabulary), encoding="utf-8")
    return str(folder)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """A test that cannot run has checked nothing, so a skip fails."""
    report = yield
    if report.skipped:
        report.outcome = "failed"
    return report
