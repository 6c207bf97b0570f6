"""A game as its seats, settings and moves, and the table at which it is played."""
