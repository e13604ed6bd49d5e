"""The features that the default adds to the published ones."""
