"""The protocols of other programs, a module each, so that their clients work unchanged."""
