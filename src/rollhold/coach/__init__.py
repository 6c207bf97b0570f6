"""Hints, reviews and practice. Each is given a solution, so none loads NumPy itself."""
