"""Exact chances for any game, worked out from its rules in NumPy."""
