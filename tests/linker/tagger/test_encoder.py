import json
import shutil

import pytest
import torch
from transformers import AutoConfig, AutoModel, AutoTokenizer

from kb.errors import InputError, ModelError
from linker.tagger.devices import choose_device
from linker.tagger.encoder import Encoder


def test_biobert_stays_cased_also_without_a_model_type_and_after_saving(tiny_encoder, tmp_path):
    folder = shutil.copytree(tiny_encoder, tmp_path / "biobert-base-cased")
    config = json.loads((folder / "config.json").read_text())
    del config["model_type"]
    (folder / "config.json").write_text(json.dumps(config))
    Encoder.pretrained(str(folder)).save(tmp_path / "saved")
    upper, lower = Encoder.load(tmp_path / "saved").split(["The", "the"])
    assert upper.ids != lower.ids
    assert len(upper.ids) == len(lower.ids) == 3


def test_pieces_have_offsets_in_code_points_and_special_tokens_are_only_text(tiny_encoder):
    [pieces] = Encoder.pretrained(tiny_encoder).split(["😷 \ud800 virus [SEP]"])
    assert (4, 9) in zip(pieces.starts.tolist(), pieces.ends.tolist(), strict=True)
    assert pieces.ids.count(pieces.ids[-1]) == 1


def test_the_lower_half_shares_its_weights(tiny_encoder):
    encoder = Encoder.pretrained(tiny_encoder)
    assert {*map(id, encoder.lower_half().parameters())} < {*map(id, encoder.parameters())}
    encoder.keep_layers(1)
    assert encoder.depth == encoder.model.config.num_hidden_layers == 1


def test_an_encoder_that_cannot_be_had_is_an_error(tmp_path):
    with pytest.raises(ModelError, match=r"Cannot get the encoder .* --encoder"):
        Encoder.pretrained(str(tmp_path))


def test_a_device_that_is_not_there_is_an_error():
    with pytest.raises(ModelError, match="finds no device"):
        choose_device(f"cuda:{torch.cuda.device_count()}")
    with pytest.raises(InputError, match="Unknown device"):
        choose_device("gpu")


@pytest.mark.parametrize("kind", ["bert", "roberta", "distilbert", "electra"])
def test_packed_sequences_have_the_states_that_they_would_have_alone(tiny_encoder, kind):
    tokenizer = AutoTokenizer.from_pretrained(tiny_encoder)
    sizes = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 64}
    model = AutoModel.from_config(AutoConfig.for_model(kind, vocab_size=300, **sizes)).eval()
    ids = [list(range(5, 5 + length)) for length in (3, 200, 60, 61, 17, 2)]
    alone = torch.cat([model(torch.tensor([sequence])).last_hidden_state[0] for sequence in ids])
    assert torch.allclose(Encoder(model, tokenizer)(ids), alone, atol=1e-4)
