"""Aids for labelling a plain-text novel. None of them analyses it, so a label owes nothing to castlist."""
