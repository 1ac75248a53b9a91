"""The choices of the paper that castlist builds on, which each default has to beat."""
