"""The file in which a reader overrules the models."""
