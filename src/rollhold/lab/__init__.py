"""Measures how good strategies are: exactly, by simulation, and against a rule of thumb."""

from rollhold.lab.matches import match
from rollhold.lab.simulation import simulate

__all__ = ["match", "simulate"]
