"""A pretrained transformer with its tokenizer."""

import copy
import os
from bisect import bisect_left, insort
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
import torch
import transformers
from safetensors import SafetensorError
from safetensors.torch import load_file
from torch import Tensor, nn

from kb.errors import ModelError
from linker.arrays import Array, expand

_MOST_TOKENS = 512
_ROW = 128
_UNSEEN = -1e4
# BioBERT's files do not say that it is cased, so its tokenizer would lower-case everything.
_LOWERCASES = {"biobert": False, "scibert_scivocab_cased": False, "scibert_scivocab_uncased": True}
_LOAD_ERRORS = (OSError, ValueError, KeyError, RuntimeError, TypeError, SafetensorError)
# Settings by which a model can have transformers fetch kernels from the hub and run them.
_NAMING_CODE = ("_implementation", "_implementation_internal", "quantization_config")

transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
os.environ.setdefault("DISABLE_SAFETENSORS_CONVERSION", "1")  # or loading BioBERT asks the hub to convert it


class Pieces(NamedTuple):
    """A text in the encoder's word pieces."""

    ids: list[int]
    starts: Array
    ends: Array
    """Of each piece but the two special ones, which are the first and the last."""


class Encoder(nn.Module):
    def __init__(self, model: Any, tokenizer: Any) -> None:
        super().__init__()
        self.model = model
        self.width: int = model.config.hidden_size
        # RoBERTa and its kin count their positions from after the padding token's number.
        self._first_position: int = getattr(model.embeddings, "padding_idx", -1) + 1
        self._tokenizer = tokenizer
        self._splitter = copy.deepcopy(tokenizer.backend_tokenizer)
        self._splitter.no_padding()
        self._splitter.enable_truncation(min(_MOST_TOKENS, model.config.max_position_embeddings - 2))
        self._splitter.encode_special_tokens = True  # so that "[SEP]" in a document is only text

    @classmethod
    def pretrained(cls, name: str) -> Self:
        """`name` is that of a model on the Hugging Face hub, or a folder."""
        try:
            config = transformers.PreTrainedConfig.get_config_dict(name)[0]
            # Older BERT checkpoints do not name their type, and the Auto classes refuse them.
            is_typed = "model_type" in config
            model_class: Any = transformers.AutoModel if is_typed else transformers.BertModel
            tokenizer_class: Any = transformers.AutoTokenizer if is_typed else transformers.BertTokenizer
            known = [lower for mark, lower in _LOWERCASES.items() if mark in name.lower()]
            casing = {"do_lower_case": known[0]} if known else {}
            if not config:
                raise OSError("it has no config.json")
            tokenizer = tokenizer_class.from_pretrained(
                name, model_max_length=_MOST_TOKENS, trust_remote_code=False, **casing
            )
            model = model_class.from_pretrained(name, dtype=torch.float32, trust_remote_code=False)
        except _LOAD_ERRORS as error:
            raise ModelError(
                f"Cannot get the encoder {name} ({_first_line(error)}). Check its name and the connection to "
                "the Hugging Face hub, or give --encoder another model or a folder."
            ) from None
        if (
            model.config.is_encoder_decoder
            or tokenizer.cls_token is None
            or not _layers(model)
            or not hasattr(model, "embeddings")
        ):
            raise ModelError(f"{name} is no BERT-like encoder. Give --encoder one that is.")
        return cls(model, tokenizer)

    @classmethod
    def load(cls, folder: Path) -> Self:
        """Runs no code and no pickle from the folder."""
        safely: dict[str, Any] = {"local_files_only": True, "trust_remote_code": False}
        try:
            settings = transformers.PreTrainedConfig.get_config_dict(folder, local_files_only=True)[0]
            config = transformers.AutoConfig.for_model(
                **{name: value for name, value in settings.items() if not name.endswith(_NAMING_CODE)}
            )
            # Given the folder, transformers would open any pickle that its settings or its index name.
            model_class: Any = transformers.MODEL_MAPPING[type(config)]
            weights = load_file(folder / "model.safetensors")
            model = model_class.from_pretrained(None, config=config, state_dict=weights, dtype=torch.float32)
            return cls(model, transformers.AutoTokenizer.from_pretrained(folder, **safely))
        except _LOAD_ERRORS as error:
            raise ModelError(
                f"The model in {folder} is damaged ({_first_line(error)}). Train again."
            ) from None

    def save(self, folder: Path) -> None:
        self.model.save_pretrained(folder)
        self._tokenizer.save_pretrained(folder)

    @property
    def depth(self) -> int:
        return len(_layers(self.model))

    def keep_layers(self, count: int) -> None:
        del _layers(self.model)[count:]
        self.model.config.num_hidden_layers = min(count, self.model.config.num_hidden_layers)

    def lower_half(self) -> "Encoder":
        """An encoder of the embeddings and the lower layers, which shares their weights with this one."""
        shared = {id(weight): weight for weight in self.model.parameters()}
        half = Encoder(copy.deepcopy(self.model, shared), self._tokenizer)
        half.keep_layers(max(1, self.depth // 2))
        return half

    def split(self, texts: Sequence[str]) -> list[Pieces]:
        # A lone surrogate cannot be passed on. Its stand-in is one code point too, so the offsets hold.
        encodings = self._splitter.encode_batch([text.encode(errors="replace").decode() for text in texts])
        return [
            Pieces(each.ids, *np.array(each.offsets[1:-1], np.int64).reshape(-1, 2).T) for each in encodings
        ]

    def forward(self, ids: Sequence[Sequence[int]]) -> Tensor:
        """The states of all the pieces in a row.

        The sequences are packed into rows of one length, and each attends only to itself. That spares the
        padding, and keeps the shapes few: on a CPU each new shape costs as much as several batches.
        """
        lengths = np.array([*map(len, ids)])
        starts, rows, width = _packed(lengths.tolist())
        owners, places = expand(starts, starts + lengths)
        inputs, positions, groups = np.zeros((3, rows * width), np.int64)
        inputs[places], groups[places] = np.concatenate(ids), owners + 1
        positions[places] = places - starts[owners]
        packed = torch.as_tensor(
            np.stack([inputs, positions + self._first_position, groups]), device=self.model.device
        )
        input_ids, position_ids, group_ids = packed.view(3, rows, width)
        mask = (group_ids[:, None, :, None] != group_ids[:, None, None, :]).to(self.model.dtype) * _UNSEEN
        states: Tensor = self.model(
            input_ids=input_ids, position_ids=position_ids, attention_mask=mask
        ).last_hidden_state
        return states.flatten(0, 1)[torch.as_tensor(places, device=states.device)].float()


def _packed(lengths: list[int]) -> tuple[Array, int, int]:
    """Where each sequence starts, counted through all rows; how many rows there are; and their length."""
    # Attention costs less in short rows, but only short sequences fill them well.
    is_short = sum(lengths) <= _ROW // 2 or max(lengths) <= _ROW // 4
    width = _ROW // 2 if is_short else -(-max(lengths) // _ROW) * _ROW
    starts, filled = np.zeros(len(lengths), np.int64), list[int]()
    rows_by_room: list[tuple[int, int]] = []
    for place in sorted(range(len(lengths)), key=lambda place: -lengths[place]):
        tightest = bisect_left(rows_by_room, (lengths[place], 0))
        if tightest < len(rows_by_room):
            row = rows_by_room.pop(tightest)[1]
        else:
            row = len(filled)
            filled.append(0)
        starts[place] = row * width + filled[row]
        filled[row] += lengths[place]
        insort(rows_by_room, (width - filled[row], row))
    return starts, len(filled), width


def _layers(model: Any) -> nn.ModuleList:
    lists = (module for module in model.modules() if isinstance(module, nn.ModuleList))
    return next((found for found in lists if len(found) == model.config.num_hidden_layers), nn.ModuleList())


def _first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0].rstrip(".")[:200]
