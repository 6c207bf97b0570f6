"""Reads a record as people really type and save it, and checks it by replaying it."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from rollhold.errors import RollholdError, quoted
from rollhold.game import COMPUTER, PEOPLE, Game, clean_name
from rollhold.games import rules_for
from rollhold.games.rules import Move, Places
from rollhold.players import with_computer
from rollhold.records.format import KEYS, SEATS, SIZE_LIMIT, VERSION, key_of
from rollhold.records.turn_reading import looks_like_turn, read_turn
from rollhold.text import decode

_WORDY = ("game", "variant", "computer", "dice")  # keys whose values cannot be taken for rolls


class _Line(NamedTuple):
    number: int
    head: str
    value: str

    @property
    def key(self) -> str:
        return key_of(self.head)


def open_record(path: Path) -> Game:
    try:
        with path.open("rb") as file:
            data = file.read(SIZE_LIMIT + 1)
        if len(data) > SIZE_LIMIT:
            raise RollholdError("A record holds at most 1 MB, and this file is larger.")
        return read_record(decode(data))
    except OSError as error:
        raise RollholdError(f"Cannot read {path}: {error.strerror}.") from None
    except RollholdError as error:
        joint = ", l" if str(error).startswith("Line ") else f": {str(error)[0]}"
        raise RollholdError(f"{path}{joint}{str(error)[1:]}") from None


def read_record(text: str) -> Game:
    header, turns = _split(list(_lines(text)))
    game = _read_header(header)
    names = [game.names[seat] if key in header else None for seat, key in enumerate(SEATS)]
    if game.computer and not names[1] and any(line.key == key_of(game.names[1]) for line in turns):
        names[1] = game.names[1]
    moves: list[Move] = []
    picked: Places = ()
    state = game.start
    for line in turns:
        with _at(line.number):
            if state.winner is not None:
                raise RollholdError("The game is already over.")
            seat = _seat(line, turns, names, state.player if moves else None)
            if not moves:
                game = replace(game, first=seat)
                state = game.start
            if seat != state.player:
                raise RollholdError(f"{quoted(line.head)} has two turns in a row.")
            played, state, picked = read_turn(game.rules, state, line.value, line is turns[-1])
            moves += played
    if not moves:
        raise RollholdError("The record has no rolls. Write each turn as a line: `Red: 34 hold`.")
    one, two = (name or usual for name, usual in zip(names, game.names, strict=True))
    return replace(game, names=(one, two), moves=tuple(moves), picked=picked)


@contextmanager
def _at(number: int) -> Iterator[None]:
    try:
        yield
    except RollholdError as error:
        raise RollholdError(f"Line {number}: {error}") from None


def _lines(text: str) -> Iterator[_Line]:
    """The header and the turns, without title, comments and blank lines."""
    text = unicodedata.normalize("NFC", text).replace("\ufeff", "").rstrip("\x1a")
    begun = False
    for number, raw in enumerate(re.split(r"\r\n|\r|\n", text), start=1):
        line = " ".join(raw.split())
        if not line or line.startswith("#"):
            continue
        head, colon, value = line.partition(":")
        with _at(number):
            if marker := re.fullmatch(r"rollhold ?v?([0-9][0-9.]{0,8})", line.lower()):
                _check_version(marker[1], begun)
            elif colon:
                begun = True
                yield _Line(number, head.strip(), value.strip())
            elif begun:
                raise RollholdError(
                    f"{quoted(line)} has no colon. Start a turn with a name and a colon, "
                    "or a comment with #."
                )


def _check_version(version: str, begun: bool) -> None:
    if version != str(VERSION):
        raise RollholdError(
            f"This record is in format {version}, and this release reads format {VERSION}. "
            "A newer Rollhold may read it."
        )
    if begun:
        raise RollholdError("A second record starts here. Give each game a file of its own.")


def _split(lines: list[_Line]) -> tuple[dict[str, _Line], list[_Line]]:
    # "Player 1: 34 25" is a turn, unless other lines are the turns and this is an odd name.
    others = any(line.key not in KEYS for line in lines)
    header: dict[str, _Line] = {}
    turns: list[_Line] = []
    for line in lines:
        by_seat = line.key in SEATS and (bool(turns) or line.key in header or not others)
        if line.key not in KEYS or (
            (by_seat or line.key in _WORDY) and looks_like_turn(line.value)
        ):
            turns.append(line)
        else:
            _check_setting(line, header, turns)
            header[line.key] = line
    return header, turns


def _check_setting(line: _Line, header: dict[str, _Line], turns: list[_Line]) -> None:
    if turns and (not header or not looks_like_turn(turns[0].value) or _is_slip(turns[0], turns)):
        with _at(turns[0].number):
            raise _unknown_key(turns[0])
    names = [key_of(header[key].value) for key in SEATS if key in header]
    with _at(line.number):
        if line.key not in SEATS and looks_like_turn(line.value) and (turns or line.key in names):
            raise RollholdError(
                f"{quoted(line.head)} could be a player or a key. Head a player's turns with "
                "1: or 2:, and put a key above the turns."
            )
        if line.key in header:
            raise RollholdError(f"`{line.key}` is given twice. A file holds one game.")
        if turns:
            raise RollholdError(f"`{line.key}` belongs in the header, above the turns.")


def _is_slip(line: _Line, turns: list[_Line]) -> bool:
    """Whether a line such as "taget: 55" is more likely a mistyped key than a new player's turn."""
    if not re.fullmatch(r"[\d ,-]+", line.value) or sum(t.key == line.key for t in turns) > 1:
        return False
    long_keys = [key for key in KEYS if len(key) > 5 and key not in (*SEATS, line.key)]
    odd_one_out = line.head.islower() and any(turn.head.istitle() for turn in turns)
    return odd_one_out or bool(get_close_matches(line.key, long_keys, cutoff=0.8))


def _unknown_key(line: _Line) -> RollholdError:
    return RollholdError(
        f"Unknown key {quoted(line.head)}: the keys are {', '.join(KEYS)}.\n"
        "A turn starts with a roll, as in `Red: 34 hold`; a title has no colon; "
        "and `player 1: NAME` makes any name a player's."
    )


def _read_header(header: dict[str, _Line]) -> Game:
    if "game" not in header:
        raise RollholdError("The record needs a line `game: pig` or `game: sevens`.")
    with _at(header["game"].number):
        game = Game(rules_for(header["game"].value), date=None, id=None)
    for key in KEYS:  # in this order, each setting needs only those before it
        if key in header:
            with _at(header[key].number):
                game = _with_setting(game, key, header)
    return game


def _with_setting(game: Game, key: str, header: dict[str, _Line]) -> Game:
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
            return replace(game, names=_filled(one, two))
        case "computer":
            # Only the file's name is kept, and with no path a bot is never run.
            game = replace(with_computer(game, PureWindowsPath(value).name), bot_path=None)
            unnamed = SEATS[1] not in header and key_of(game.names[0]) != key_of(COMPUTER)
            return replace(game, names=(game.names[0], COMPUTER)) if unnamed else game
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
    spare = [name for name in PEOPLE if key_of(name) not in (key_of(one), key_of(two))]
    return one or spare[0], two or spare[-1]


def _number(text: str) -> int:
    if not re.fullmatch(r"[+-]?\d{1,4000}", text):
        raise RollholdError(f"{quoted(text)} is not a whole number.")
    return int(text)


def _label(text: str) -> str:
    if len(text) > 100 or not text.isprintable():
        raise RollholdError(f"{quoted(text)} must be at most 100 printable characters.")
    return text


def _seat(line: _Line, turns: list[_Line], names: list[str | None], due: int | None) -> int:
    """Whose turn a line is. A new name takes a seat that has none yet."""
    if line.key in ("1", "2"):
        return int(line.key) - 1
    known = [name and key_of(name) for name in names]
    if line.key in known:
        return known.index(line.key)
    if line.key in SEATS:
        return SEATS.index(line.key)
    if not re.match(r"\d|hold|pass|$", line.value.lower()) or _is_slip(line, turns):
        raise _unknown_key(line)
    free = [seat for seat in (0, 1) if names[seat] is None and due in (None, seat)]
    if not free:
        players = " and ".join(quoted(name) for name in names if name)
        raise RollholdError(
            f"{quoted(line.head)} is neither a key nor one of the players, {players}."
        )
    names[free[0]] = clean_name(line.head)
    return free[0]
