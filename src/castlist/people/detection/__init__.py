"""Which words of a book are the names of people."""
