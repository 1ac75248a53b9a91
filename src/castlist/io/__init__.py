"""An analysis as files, and back."""
