import re
from collections import Counter

import pytest

from conceptary.building import STARTER_WIKI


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
