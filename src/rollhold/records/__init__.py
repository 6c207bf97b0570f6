"""A game as text, to write and to read."""
