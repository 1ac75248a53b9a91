"""Charts as Plotly figures, for notebooks and papers."""
