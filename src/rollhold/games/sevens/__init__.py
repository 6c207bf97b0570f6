"""Sevens: set aside pairs that make 7, and keep your score low."""
