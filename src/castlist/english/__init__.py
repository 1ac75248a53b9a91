"""Word lists, patterns and the grammar of names."""
