"""A game as seats, settings and moves, and the table that steps through it."""
