"""What characters are to each other, and the passages that show it."""
