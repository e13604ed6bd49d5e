"""What can be said about the tagger before torch is imported."""

from importlib.util import find_spec

from kb.errors import ModelError


def require_torch() -> None:
    if not all(map(find_spec, ("torch", "transformers", "safetensors"))):
        raise ModelError(
            "The tagger needs torch and transformers. In Conceptary's folder run: pip install '.[tagger]'. "
            "Linking with --fast needs neither."
        )


def has_accelerator(device: str) -> bool:
    if device == "cpu":
        return False
    require_torch()
    from linker.tagger.devices import choose_device

    return choose_device(device).type != "cpu"
