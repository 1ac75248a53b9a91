"""Aids for labelling a novel. None of them shows who castlist takes anybody to be, so no answer leans on it."""
