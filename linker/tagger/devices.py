"""Chooses the device, and the precision that is fastest on it."""

import re

import torch

from kb.errors import InputError, ModelError

_NARROWEST_IN_INT8 = 512


def choose_device(name: str) -> torch.device:
    if name == "auto":
        name = "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu"
    if not re.fullmatch(r"cpu|mps|cuda(:\d{1,2})?", name):
        raise InputError(f"Unknown device {name!r}. Use auto, cpu, cuda, cuda:N or mps.")
    device = torch.device(name)
    counts = {"cpu": 1, "cuda": torch.cuda.device_count(), "mps": int(torch.backends.mps.is_available())}
    if (device.index or 0) >= counts[device.type]:
        raise ModelError(f"torch {torch.__version__} finds no device {name}. Use --device auto.")
    return device


def training_precision(device: torch.device) -> torch.dtype:
    if device.type == "cuda":
        return torch.bfloat16 if torch.cuda.is_bf16_supported(including_emulation=False) else torch.float16
    # Where bfloat16 is only emulated, it is slower than float32.
    is_native = device.type == "cpu" and torch.cpu._is_avx512_bf16_supported()
    return torch.bfloat16 if is_native else torch.float32


def reading_precision(device: torch.device) -> torch.dtype:
    """On a GPU float16 is as fast as bfloat16, and keeps three more bits."""
    return torch.float16 if device.type == "cuda" else training_precision(device)


def reads_in_int8(device: torch.device, width: int) -> bool:
    """Without these instructions int8 is slow, and in a narrow encoder converting eats the gain."""
    return device.type == "cpu" and width >= _NARROWEST_IN_INT8 and torch.cpu._is_vnni_supported()
