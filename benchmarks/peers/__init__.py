"""Other tools, each run in a virtual environment of its own for comparison."""
