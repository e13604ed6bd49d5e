"""What is done with text: spotting names and resolving them to concepts."""
