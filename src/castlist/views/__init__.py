"""An analysis as its users see it: tables, questions, figures and the report."""
