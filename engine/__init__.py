"""The rules of the game: no I/O, no Oracle text and no card names."""
