"""The live game: from a tap, a bot or the clock to a stored move and four screens."""
