"""Reads the settings in a record's header."""

import re
from dataclasses import replace
from pathlib import PureWindowsPath

from rollhold.errors import RollholdError, quoted
from rollhold.games import rules_for
from rollhold.play.game import Game, Seat, renamed
from rollhold.play.names import COMPUTER, clean_name, is_safe, usual_name
from rollhold.players import computer_seat
from rollhold.records.format import KEYS, SEATS, key_of
from rollhold.records.reading.lines import Line, at_line


def read_header(header: dict[str, Line]) -> Game:
    if "game" not in header:
        raise RollholdError("The record needs a line `game: pig` or `game: sevens`.")
    with at_line(header["game"].number):
        game = Game(rules_for(header["game"].value), date=None, id=None)
    for key in KEYS:  # in this order, each setting needs only those before it
        if key in header:
            with at_line(header[key].number):
                game = _with_setting(game, key, header)
    return game


def _with_setting(game: Game, key: str, header: dict[str, Line]) -> Game:
    value, rules = header[key].value, game.rules
    if not value:
        raise RollholdError(f"`{key}` has no value. Fill it in, or take the line out.")
    match key:
        case "variant":
            return replace(game, rules=rules_for(rules.name, None, re.sub("[ _]", "-", value)))
        case "target":
            return replace(game, rules=rules_for(rules.name, _number(value), rules.variant))
        case "player 1" | "player 2":
            clean_name(value)
            if key == SEATS[0] and SEATS[1] in header:
                return game  # the two are set together, as they must differ
            one, two = (header[seat].value if seat in header else "" for seat in SEATS)
            return renamed(game, _filled(one, two))
        case "computer":
            # Only the file's name is kept, and with no path a bot is never run.
            level = computer_seat(PureWindowsPath(value).name, rules).computer
            unnamed = SEATS[1] not in header and key_of(game.names[0]) != key_of(COMPUTER)
            name = COMPUTER if unnamed else game.names[1]
            return replace(game, seats=(game.seats[0], Seat(name, level)))
        case "scores":
            if not (found := re.fullmatch(r"(-?\w+)(?: ?[,;:/\u2013-] ?| )(-?\w+)", value)):
                raise RollholdError(f"Write the scores as two numbers, not {quoted(value)}.")
            return replace(game, scores=(_number(found[1]), _number(found[2])))
        case "seed":
            return replace(game, seed=_number(value))
        case "dice":
            if value.lower() != "given":
                raise RollholdError(f"`dice` can only be `given`, not {quoted(value)}.")
            return replace(game, given_dice=True)
        case "date":
            return replace(game, date=_label(value))
        case "id":
            return replace(game, id=_label(value).lower())
    return game


def _filled(one: str, two: str) -> tuple[str, str]:
    """Both names, with a usual one for a player who has none."""
    spare = [
        name for name in map(usual_name, (0, 1)) if key_of(name) not in (key_of(one), key_of(two))
    ]
    return one or spare[0], two or spare[-1]


def _number(text: str) -> int:
    if not re.fullmatch(r"[+-]?\d{1,4000}", text):
        raise RollholdError(f"{quoted(text)} is not a whole number.")
    return int(text)


def _label(text: str) -> str:
    if len(text) > 100 or not is_safe(text):
        raise RollholdError(f"{quoted(text)} must be at most 100 printable characters.")
    return text
