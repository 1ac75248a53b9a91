"""From a file to a clean text with its chapters, paragraphs, sentences and quotations."""
