"""Prints to a terminal, and plays games and puzzles there."""
