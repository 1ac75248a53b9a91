"""Measure castlist against labelled books. README.md defines the measures."""
