"""Temporal word embeddings: a compass over the whole text, then the characters' vectors in each slice."""
