"""Pig: add up your rolls, and hold before a 1 takes them away."""
