"""From a book to its characters and every place where one is named."""
