"""Reads one turn of a record: rolls, pairs in brackets, and hold or pass."""

import re
from typing import NamedTuple

from rollhold.errors import RollholdError, quoted
from rollhold.games import Action, Move, Places, Rules, State, read_faces

# Word processors turn hyphens into dashes, and three dots into one character.
_TYPOGRAPHY = str.maketrans({"\u2013": "-", "\u2014": "-", "\u2212": "-", "\u2026": "..."})
_TOKEN = re.compile(
    r"""(?P<roll>\d+(?:\ ?[-+]\ ?\d+)*)(?P<roll_helped>\ ?\*)?
      | (?P<stop>hold|pass)(?![^\W\d])(?P<stop_helped>\ ?\*)?
      | [(\[](?P<pair>[\d\ ,;+-]*)[)\]](?P<pair_helped>\ ?\*)?
      | (?P<unfinished>\.\.\.)$
      | (?P<gap>[\ ,;]+|\.$)
      | (?P<junk>[^\ ,;]+)""",
    re.VERBOSE | re.IGNORECASE,
)


class Turn(NamedTuple):
    """A turn's moves, and the state after them."""

    moves: list[Move]
    state: State
    picked: Places  # the pair picked so far, if the turn is unfinished


def _tokens(text: str) -> list[re.Match[str]]:
    return [token for token in _TOKEN.finditer(text.translate(_TYPOGRAPHY)) if not token["gap"]]


def looks_like_turn(text: str) -> bool:
    """Whether the text starts with a roll, and has nothing in it that a turn could not have."""
    tokens = _tokens(text)
    return bool(tokens and (tokens[0]["roll"] or tokens[0]["pair"])) and not any(
        token["junk"] for token in tokens
    )


def read_turn(rules: Rules, state: State, text: str, is_last: bool) -> Turn:
    """Play one turn's text from a state. Only the record's last turn may be left unfinished.

    People may leave out the pair, which means the first one, and the final hold or pass.
    """
    player, moves = state.player, []
    written: Places | None = None  # the pair in brackets since the last roll
    stopped = waiting = False

    def pair() -> Places:
        return rules.first_pair(state) if written is None else written

    for token in _tokens(text):
        if token["junk"]:
            advice = " A comment needs a line of its own." if token[0].startswith("#") else ""
            raise RollholdError(
                f"{quoted(token[0])} is not a roll, a pair in brackets, hold or pass.{advice}"
            )
        roll = token["roll"] or _roll_in_brackets(rules, state, token["pair"])
        if token["stop"] and state.player != player and not stopped:
            stopped = True  # the roll had ended the turn already
        elif state.player != player:
            raise RollholdError(f"{quoted(token[0])} comes after {_ending(state, stopped)}.")
        elif token["unfinished"]:
            waiting = True
        elif token["pair"] is not None and not roll:
            if written is not None:
                raise RollholdError("Only one pair can be set aside from each roll.")
            written = _find_pair(rules, state, token["pair"])
        elif len(roll) == 1 and state.dice_left > 1:
            raise RollholdError(
                f"This roll throws {state.dice_left} dice, not 1. "
                "Write a roll's faces together: 34 or 3-4, not 3 4."
            )
        else:
            helped = bool(token["roll_helped"] or token["stop_helped"] or token["pair_helped"])
            action = Action.ROLL if roll else Action.STOP
            moves.append(Move(action, read_faces(roll), pair(), helped))
            state, written, stopped = rules.play(state, moves[-1]), None, bool(token["stop"])

    if state.player == player and not (is_last and (state.dice_left or waiting)):
        moves.append(Move(Action.STOP, pair=pair()))
        state, written = rules.play(state, moves[-1]), None
    return Turn(moves, state, pair())


def _roll_in_brackets(rules: Rules, state: State, inside: str | None) -> str:
    """Return the text in brackets if it is a roll, as in "(3,4) (2,5)", or "" if it is a pair."""
    size = sum(map(str.isdigit, inside or ""))
    could_be_pair = size == 2 and rules.has_pairs and state.faces
    return inside.strip() if inside and size and not could_be_pair else ""


def _ending(state: State, stopped: bool) -> str:
    """Say why the turn has ended, for an error message."""
    if state.winner is not None:
        return "the game is over"
    return "the turn has ended" if stopped else "the turn was lost"


def _find_pair(rules: Rules, state: State, text: str) -> Places:
    """Find the places of the dice that show a pair's two faces."""
    faces = read_faces(text)
    if not faces:
        return ()
    for wanted in (faces, faces[::-1]):
        for pair in rules.pairs(state):
            if tuple(state.faces[place] for place in pair) == wanted:
                return pair
    raise RollholdError(
        f"({text[:20]}) is not a pair that can be set aside from the roll before it."
    )
