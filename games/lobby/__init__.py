"""Finding a game: the list of public tables, and quick match."""
