"""Reads what a player types, and works out what it means."""

import sys

from rollhold.games import Action

_ANSWERS = {
    **dict.fromkeys(["", "r", "roll"], Action.ROLL),
    **dict.fromkeys(["h", "hold", "p", "pass", "stop"], Action.STOP),
    **dict.fromkeys(["?", "hint"], "hint"),
    **dict.fromkeys(["rules", "help"], "rules"),
    **dict.fromkeys(["u", "undo"], "undo"),
    **dict.fromkeys(["q", "quit", "exit"], "quit"),
}
# What the keys R, H, P, Q and U type under a Russian and a Greek layout.
_LATIN = str.maketrans("\u043a\u0440\u0437\u0439\u0433\u03c1\u03b7\u03c0\u03b8", "rhpqurhpu")


def read_line() -> str:
    """Prompt for a line, and return it. The end of input reads as "quit"."""
    try:
        typed = input("> ")
    except EOFError:
        return "quit"
    if not sys.stdin.isatty():
        print()
    return typed.strip("\ufeff")


def meaning_of(typed: str) -> str | None:
    """Return an Action, or "hint", "rules", "undo" or "quit". Return None for anything else."""
    return _ANSWERS.get(typed.strip().lower().translate(_LATIN))
