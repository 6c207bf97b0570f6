"""Grades strategies: exactly, by simulation, and against a rule of thumb."""

from rollhold.lab.matches import match
from rollhold.lab.simulation import simulate
from rollhold.solver.solution import solve

__all__ = ["match", "simulate", "solve"]
