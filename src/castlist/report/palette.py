"""The leading characters' colours, by rank."""

PALETTE = (
    *("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#332288"),
    *("#56b4e9", "#882255", "#999933", "#44aa99", "#aa4499", "#664422"),
)
