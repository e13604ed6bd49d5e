"""What stands on the encoder: the candidate scorer, or the published softmax over all concepts."""

import torch
from torch import Tensor, nn

OUTSIDE, BEGINS, INSIDE = range(3)

_STATE = 128
_HIDDEN = 256
_LOGIT_SCALE = 4.0


class CandidateHead(nn.Module):
    """Corrects the ranker's logits. It starts with no say, so it is never far worse than the ranker."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.narrow = nn.Linear(width, _STATE)
        self.tags = nn.Sequential(nn.Linear(width, _STATE), nn.GELU(), _leaning_outside(_STATE, 3))
        self.concept = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, _STATE))
        self.span = nn.Sequential(nn.Linear(5 * _STATE + 2, _HIDDEN), nn.GELU(), nn.Dropout(0.1))
        self.query = nn.Linear(_HIDDEN, _STATE)
        self.fit = nn.Sequential(nn.Linear(2 * _STATE + 2, _STATE), nn.GELU(), _silent(_STATE))
        self.mention = _silent(_HIDDEN + 2)

    def forward(self, states: Tensor) -> Tensor:
        """For each piece its narrowed state, then the log probabilities of its three tags."""
        return torch.cat([self.narrow(states), self.tags(states).log_softmax(-1)], -1)

    def score(
        self,
        pieces: Tensor,
        firsts: Tensor,
        afters: Tensor,
        mentions: Tensor,
        owners: Tensor,
        concepts: Tensor,
        senses: Tensor,
    ) -> tuple[Tensor, Tensor]:
        """The new logits of the spans and of their candidates. `concepts` are the candidates' encodings."""
        states, inside = pieces[:, :_STATE], tag_logs(pieces)[:, INSIDE]
        lengths = afters - firsts
        members = torch.repeat_interleave(lengths)
        places = torch.arange(len(members), device=members.device) + (afters - lengths.cumsum(0))[members]
        means = states.new_zeros(len(firsts), _STATE).index_add(0, members, states[places]) / lengths[:, None]
        goes_on = inside.new_zeros(len(firsts)).index_add(0, members, inside[places]) - inside[firsts]
        as_tagged = tag_logs(pieces)[firsts, BEGINS] + goes_on + torch.log1p(-0.999 * inside[afters].exp())
        known = torch.stack([mentions, as_tagged.clamp(min=-12)], -1) / _LOGIT_SCALE
        spans = self.span(
            torch.cat(
                [states[firsts - 1], states[firsts], means, states[afters - 1], states[afters], known], -1
            )
        )

        queries, keys = self.query(spans)[owners], self.concept(concepts)
        likeness = nn.functional.cosine_similarity(queries, keys)
        fit = self.fit(
            torch.cat([queries * keys, queries, torch.stack([likeness, senses / _LOGIT_SCALE], -1)], -1)
        )
        return mentions + self.mention(torch.cat([spans, known], -1))[:, 0], senses + fit[:, 0]


def tag_logs(pieces: Tensor) -> Tensor:
    return pieces[:, _STATE:]


class TokenHead(nn.Module):
    """Class 0 is no concept."""

    def __init__(self, width: int, concepts: int) -> None:
        super().__init__()
        self.classes = _leaning_outside(width, concepts + 1)

    def forward(self, states: Tensor) -> Tensor:
        """For each piece its likeliest class, and that one's probability."""
        probabilities, classes = self.classes(states).softmax(-1).max(-1)
        return torch.stack([classes.float(), probabilities], -1)


def _silent(width: int) -> nn.Linear:
    layer = nn.Linear(width, 1)
    nn.init.zeros_(layer.weight)
    nn.init.zeros_(layer.bias)
    return layer


def _leaning_outside(width: int, classes: int) -> nn.Linear:
    """Most pieces are in no mention. Starting so spares the first steps of training."""
    layer = nn.Linear(width, classes)
    with torch.no_grad():
        layer.bias[OUTSIDE] = torch.tensor(4.0 * classes).log()
    return layer
