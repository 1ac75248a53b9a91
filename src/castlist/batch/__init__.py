"""A corpus: many books, each with a cast of its own. Workers only compute, and one process writes."""
