"""Reads the settings in a record's header."""

import re
from collections import Counter
from dataclasses import replace
from pathlib import PureWindowsPath

from rollhold.errors import RollholdError, quoted
from rollhold.games import SEAT_COUNTS, rules_for
from rollhold.play.game import Game, Seat, renamed
from rollhold.play.names import COMPUTER, clean_name, default_name, is_safe
from rollhold.players import computer_seat
from rollhold.records.format import COMPUTERS, KEYS, NUMBERS, SEATS, key_of
from rollhold.records.reading.lines import Line, at_line


def read_header(header: dict[str, Line], turns: list[Line]) -> Game:
    """Make a game with the header's settings, and no moves yet."""
    if "game" not in header:
        raise RollholdError("The record needs a line `game: pig` or `game: sevens`.")
    seats = tuple(Seat(default_name(player)) for player in range(_seat_count(header, turns)))
    with at_line(header["game"].number):
        game = Game(rules_for(header["game"].value), seats, date=None, id=None)
    for key in KEYS:  # in this order, each setting needs only those before it
        if key in header:
            with at_line(header[key].number):
                game = _with_setting(game, key, header)
    return game


def _seat_count(header: dict[str, Line], turns: list[Line]) -> int:
    """Work out how many players there are, from the header or else from the turns.

    The turns prove more than two only if every name comes twice. Otherwise one may be a typing
    error.
    """
    numbers = [int(key[-1]) for key in header if key in (*SEATS, *COMPUTERS)]
    heads = Counter(line.key for line in turns)
    by_turns = (
        len(heads) in SEAT_COUNTS and min(heads.values()) > 1 and not set(heads) & set(NUMBERS)
    )
    return max([2, *numbers]) if numbers or not by_turns else len(heads)


def _with_setting(game: Game, key: str, header: dict[str, Line]) -> Game:
    """Return the game with one of the header's settings applied."""
    value, rules = header[key].value, game.rules
    if not value:
        raise RollholdError(f"`{key}` has no value. Fill it in, or take the line out.")
    if key in SEATS:
        clean_name(value)
        if any(later in header for later in SEATS[SEATS.index(key) + 1 :]):
            return game  # all the names are set with the last, so that no two clash
        return renamed(
            game,
            _with_default_names(
                [header[at].value if at in header else "" for at in SEATS[: len(game.seats)]]
            ),
        )
    if key.startswith("computer"):
        return _with_computer(game, 1 if key == "computer" else COMPUTERS.index(key), value, header)
    match key:
        case "variant":
            return replace(game, rules=rules_for(rules.name, None, re.sub("[ _]", "-", value)))
        case "target":
            return replace(game, rules=rules_for(rules.name, _number(value), rules.variant))
        case "scores":
            numbers = re.split(r"(?<=\w)(?: ?[,;:/\u2013-] ?| )", value)
            return replace(game, scores=tuple(map(_number, numbers)))
        case "seed":
            return replace(game, seed=_number(value))
        case "dice":
            if value.lower() not in ("given", "real"):
                raise RollholdError(f"`dice` can be `given` or `real`, not {quoted(value)}.")
            return replace(
                game, given_dice=value.lower() == "given", real_dice=value.lower() == "real"
            )
        case "changed hands":
            if value.lower() not in ("yes", "no"):
                raise RollholdError(f"`changed hands` can be `yes` or `no`, not {quoted(value)}.")
            return replace(game, changed_hands=value.lower() == "yes")
        case "date":
            return replace(game, date=_label(value))
        case "id":
            return replace(game, id=_label(value).lower())
    return game


def _with_computer(game: Game, player: int, choice: str, header: dict[str, Line]) -> Game:
    """Return the game with a computer in one seat."""
    # Only a bot's file name is kept. With no path, it can never be run.
    level = computer_seat(PureWindowsPath(choice).name, game.rules).computer
    unnamed = SEATS[player] not in header and key_of(COMPUTER) not in map(key_of, game.names)
    seats = list(game.seats)
    seats[player] = Seat(COMPUTER if unnamed else game.names[player], level)
    return replace(game, seats=tuple(seats))


def _with_default_names(names: list[str]) -> list[str]:
    """Replace each empty name with "Player N": the seat's own number, if nobody has taken it."""
    for player, name in enumerate(names):
        defaults = map(default_name, (player, *range(len(names))))
        names[player] = name or next(
            each for each in defaults if key_of(each) not in map(key_of, names)
        )
    return names


def _number(text: str) -> int:
    if not re.fullmatch(r"[+-]?\d{1,4000}", text):
        raise RollholdError(f"{quoted(text)} is not a whole number.")
    return int(text)


def _label(text: str) -> str:
    """Check a date or an id, which may be any short text."""
    if len(text) > 100 or not is_safe(text):
        raise RollholdError(f"{quoted(text)} must be at most 100 printable characters.")
    return text
