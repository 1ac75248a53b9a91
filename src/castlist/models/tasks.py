"""What the models are for. Each task's model is in a folder of its name."""

from enum import StrEnum


class Task(StrEnum):
    NAMES = "names"  # is this name a woman's, a man's or nobody's?
    READER = "reader"  # who speaks, to whom, and who are "she" and "I"?
    TIES = "ties"  # whom does this kin word link, and how?
    PAIRS = "pairs"  # from all the evidence, a pair's tie and tone
    PAPER = "paper"  # the paper's "family or not", for a sentence
    OWN = "own"  # a user's relation, for a sentence
