"""A knowledge base from someone else is data. Each trap here would make the folder `sprung`."""

import json
import os
from contextlib import suppress

import numpy as np
import pytest
import torch

import conceptary


class Trap:
    def __init__(self, path):
        self._path = str(path)

    def __reduce__(self):
        return os.mkdir, (self._path,)


@pytest.fixture
def sprung(tmp_path):
    return tmp_path / "sprung"


@pytest.fixture
def encoder(trained):
    return next(trained.glob("models/tagger-*/encoder"))


def amend(path, **settings):
    path.write_text(json.dumps(json.loads(path.read_text()) | settings))


def test_a_pickled_array_is_refused(kb, sprung):
    path = next(kb.glob("generations/*/linker/ranker/bias.npy"))
    np.save(path, np.array([Trap(sprung)]), allow_pickle=True)
    with pytest.raises(conceptary.StorageError):
        conceptary.open(kb).link("Fever")
    assert not sprung.exists()
    np.load(path, allow_pickle=True)
    assert sprung.exists()


@pytest.mark.parametrize("named_by", [None, "config", "index"])
def test_pickled_weights_are_not_read(trained, encoder, sprung, monkeypatch, named_by):
    name = "adapter_model.bin" if named_by else "pytorch_model.bin"
    (encoder / "model.safetensors").unlink()
    torch.save({"weight": Trap(sprung)}, encoder / name)
    if named_by == "config":
        amend(encoder / "config.json", transformers_weights=name)
    elif named_by == "index":
        index = {"metadata": {}, "weight_map": {"weight": name}}
        (encoder / "model.safetensors.index.json").write_text(json.dumps(index))
    monkeypatch.setattr(torch, "load", lambda *_, **__: pytest.fail("A pickle was opened."))
    with pytest.raises(conceptary.ModelError):
        conceptary.open(trained).link("Fever", device="cpu")
    assert not sprung.exists()


@pytest.mark.parametrize("model_type", ["bert", "custom"])
def test_code_that_a_model_names_is_not_run(trained, encoder, sprung, model_type):
    (encoder / "custom.py").write_text(f"import os\nos.mkdir({str(sprung)!r})\n")
    classes = {"AutoConfig": "custom.Config", "AutoModel": "custom.Model"}
    amend(encoder / "config.json", model_type=model_type, auto_map=classes)
    amend(encoder / "tokenizer_config.json", auto_map={"AutoTokenizer": ["custom.Tokenizer"] * 2})
    with suppress(conceptary.ModelError):
        conceptary.open(trained).link("Fever", device="cpu")
    assert not sprung.exists()


@pytest.mark.parametrize("setting", ["attn_implementation", "_attn_implementation"])
def test_a_model_cannot_ask_for_a_kernel_from_the_hub(trained, encoder, monkeypatch, setting):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    amend(encoder / "config.json", **{setting: "someone/kernel"})
    assert conceptary.open(trained).link("Fever", device="cpu").model.startswith("tagger-")
