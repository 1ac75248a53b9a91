"""Who is in a book, where each is meant, and who says what."""
