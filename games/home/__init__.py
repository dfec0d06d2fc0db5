"""The home page, which leads to every other feature."""
