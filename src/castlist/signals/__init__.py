"""What changes over a book: interaction, tone, trajectories and their turning points."""
