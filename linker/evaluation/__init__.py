"""Measures the linker against gold annotations and held-out links."""
