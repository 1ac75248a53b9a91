"""The trained models that ship with castlist, and the code that runs a model folder."""
