"""Make the reader: its labels, the variations on them, its two networks and their training."""
