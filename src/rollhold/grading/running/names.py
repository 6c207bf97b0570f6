"""Finds the handout's methods among a student's, under their own names or near ones."""

import re
from collections.abc import Callable, Iterable, Mapping
from difflib import get_close_matches
from itertools import product

from rollhold.games.words import count
from rollhold.grading.handouts.handout import Handout, Role
from rollhold.grading.running.program import OwnMethod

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


def public_methods_among(handout: Handout, own: Iterable[str]) -> dict[str, str]:
    """Return the student's name for each of the handout's public methods that they have."""
    usual = {handout.name_of(name): name for name in handout.public_methods}
    return {usual[name]: mine for name, mine in match_names(usual, own).items()}


def find_methods(
    handout: Handout, own: Mapping[str, OwnMethod]
) -> tuple[dict[str, str], list[str]]:
    """Return the student's name for each of the handout's methods, and notes on those that differ.

    A private helper is taken only under its own name, since a near one may do another job.
    """
    names = public_methods_among(handout, own)
    wanted = {mine: handout.name_of(name) for name, mine in names.items()}
    # Someone who writes every name in snake case need be told only once.
    respelt = [mine for mine, name in wanted.items() if mine != name and same_letters(mine, name)]
    notes = [
        f"{mine} should be spelt {name}. It is used all the same."
        for mine, name in wanted.items()
        if mine != name and mine not in respelt[1:]
    ]
    if len(respelt) > 1:
        notes.append(f"{count(len(respelt) - 1, 'more name')} should be spelt in that style too.")
    notes += [
        f"{mine} is private, and is used anyway." for mine in names.values() if own[mine].is_private
    ]
    for (name, method), mine in product(handout.methods.items(), sorted(own)):
        is_free = mine not in names.values() and not own[mine].parameters
        if method.role is Role.HELPER and is_free and same_letters(handout.name_of(name), mine):
            names.setdefault(name, mine)
    return names, notes
