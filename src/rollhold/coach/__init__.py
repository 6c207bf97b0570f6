"""Hints, reviews and puzzles, as pure functions of a solution. Nothing here is stored."""
