"""Runs an encoder's matrix products on 8-bit integers, which a recent processor does twice as fast."""

import torch
from torch import Tensor, nn

_LARGEST = 126
"""One short of what fits, because bfloat16 may round a quotient up."""
_SAME_SIZE = {torch.bfloat16: torch.int16, torch.float32: torch.int32}


class Int8Linear(nn.Module):
    """Each token has a scale of its own, so its result does not depend on the rest of the batch."""

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        weights, scales = _quantised(linear.weight.detach().float())
        self._weights = weights.T.contiguous()
        self._scales = scales[:, 0].to(linear.weight.dtype)
        self._bias = torch.zeros_like(self._scales) if linear.bias is None else linear.bias.detach()

    def forward(self, states: Tensor) -> Tensor:
        rows, scales = _quantised(states.flatten(0, -2))
        products = torch._int_mm(rows, self._weights).to(states.dtype).mul_(scales)
        return torch.addcmul(self._bias, products, self._scales, out=products).view(*states.shape[:-1], -1)


def quantise(*models: nn.Module) -> None:
    """In place. Layers that shared their weights still do."""
    made: dict[Tensor, Int8Linear] = {}
    for parent in [module for model in models for module in model.modules()]:
        for name, child in parent.named_children():
            if isinstance(child, nn.Linear):
                if child.weight not in made:
                    made[child.weight] = Int8Linear(child)
                setattr(parent, name, made[child.weight])


def _quantised(rows: Tensor) -> tuple[Tensor, Tensor]:
    scratch = rows.abs()
    # Positive floats are in the order of their bits, and the greatest integer is found far faster.
    greatest = scratch.view(_SAME_SIZE[rows.dtype]).amax(1, keepdim=True).view(rows.dtype)
    scales = greatest.clamp_(min=1e-6) / _LARGEST
    return torch.div(rows, scales, out=scratch).round_().to(torch.int8), scales
