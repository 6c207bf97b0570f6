"""Finds the handout's methods among a student's, under their own names or near ones."""

import re
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from itertools import product

_SAME = {
    "cpu": "computer",
    "comp": "computer",
    "one": "1",
    "two": "2",
    "dice": "die",
    "reset": "restart",
    "wins": "won",
    "win": "won",
    "human": "player",
    "user": "player",
    "rolls": "roll",
    "holds": "hold",
    "automatic": "auto",
}
_FILLERS = {"get", "is", "has", "current", "the", "s", "total"}


def _letters(name: str) -> str:
    return name.replace("_", "").lower()


def same_letters(one: str, other: str) -> bool:
    return _letters(one) == _letters(other)


def _meaning(name: str) -> frozenset[str]:
    parts = re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d", name)
    words = {_SAME.get(word.lower(), word.lower()) for word in parts} - _FILLERS
    for optional, beside in (("game", "restart"), ("player", "score"), ("p", "score")):
        if beside in words and len(words) > (1 if optional == "game" else 2):
            words.discard(optional)
    return frozenset(words)


def _mistyped(wanted: str, name: str) -> bool:
    same_digits = re.findall(r"\d", wanted) == re.findall(r"\d", name)
    return same_digits and bool(get_close_matches(_letters(wanted), [_letters(name)], cutoff=0.88))


def match_names(wanted: Iterable[str], have: Iterable[str]) -> dict[str, str]:
    """The surest matches are made first, and no method is used twice."""
    ways: list[Callable[[str, str], bool]] = [
        lambda one, other: one == other,
        same_letters,
        lambda one, other: _meaning(one) == _meaning(other),
        _mistyped,
    ]
    found: dict[str, str] = {}
    for alike, name, own in product(ways, wanted, sorted(have)):
        if name not in found and own not in found.values() and alike(name, own):
            found[name] = own
    return found
