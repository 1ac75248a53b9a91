"""Which characters are of one family, and the sentences that say so."""
