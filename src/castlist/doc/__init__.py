"""The data that the stages pass on: offsets into one unchanged text. Nothing here finds anything."""
