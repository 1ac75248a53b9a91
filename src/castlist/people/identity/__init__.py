"""Which names belong to one person."""
