"""The types of tie that the labels use."""

FAMILY = {"spouse", "parent", "sibling", "grandparent", "uncle_aunt", "cousin", "in_law"}
SYMMETRIC = {"spouse", "sibling", "cousin", "in_law"}
COUPLE = {"spouse", "lover"}
UNCLEAR = "unclear"
TYPES = FAMILY | COUPLE | {UNCLEAR}
