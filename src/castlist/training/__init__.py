"""Make the models. Nothing here runs on a user's book, and only this folder needs PyTorch."""
