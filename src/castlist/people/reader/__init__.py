"""One small network reads every word, and says who is meant by each pronoun and who speaks each quotation."""
