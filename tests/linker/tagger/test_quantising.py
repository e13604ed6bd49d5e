import pytest
import torch
from torch import nn

from linker.tagger.encoder import Encoder
from linker.tagger.quantising import Int8Linear, quantise


@pytest.mark.parametrize("precision", [torch.float32, torch.bfloat16])
@torch.inference_mode()
def test_int8_is_near_the_exact_product_and_the_same_in_any_batch(precision):
    torch.manual_seed(0)
    linear, states = nn.Linear(64, 48), torch.randn(2, 20, 64)
    states[0, 0], states[0, 1] = 0, 1000 * states[0, 1]
    exact, layer = linear(states), Int8Linear(linear.to(precision))
    together = layer(states.to(precision))
    assert ((together - exact).norm(dim=-1) < 0.03 * exact.norm(dim=-1)).all()
    assert torch.equal(layer(states[1:, :3].to(precision)), together[1:, :3])


@torch.inference_mode()
def test_an_encoder_and_its_lower_half_keep_their_states_and_share_their_layers(tiny_encoder):
    whole = Encoder.pretrained(tiny_encoder).eval()
    half, ids = whole.lower_half(), [pieces.ids for pieces in whole.split(["The virus binds a cell."])]
    exact = whole(ids)
    quantise(whole, half)
    assert not any(isinstance(module, nn.Linear) for module in whole.modules())
    assert torch.cosine_similarity(whole(ids), exact).min() > 0.999
    of_half, of_whole = ({m for m in each.modules() if isinstance(m, Int8Linear)} for each in (half, whole))
    assert set() < of_half < of_whole
