"""The characters' colours, by rank; the last is for all the rest. They stay apart in each kind of colour blindness."""

PALETTE = (
    *("#165eab", "#ae4500", "#089d74", "#b995c5", "#eb9e16", "#322086"),
    *("#4ab5ff", "#882356", "#959532", "#19856f", "#983587", "#644220", "#9a9387"),
)
DARK_PALETTE = (
    *("#4b8eff", "#e37400", "#4dd583", "#e4a0df", "#fbe336", "#6f62bb"),
    *("#a9e3ff", "#c74678", "#b7b539", "#62e7c9", "#c969c9", "#a37041", "#857f76"),
)


def colour_of(rank: int) -> str:
    return PALETTE[min(rank, len(PALETTE) - 1)]
