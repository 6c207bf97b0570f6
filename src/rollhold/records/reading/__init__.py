"""Reads a record as people really type and save it, and checks it by replaying it."""

import re
from dataclasses import replace
from pathlib import Path

from rollhold.errors import RollholdError, quoted
from rollhold.games import Move, Places, listed
from rollhold.play.game import Game, renamed
from rollhold.play.names import clean_name
from rollhold.records.format import KEYS, NUMBERS, SEATS, SIZE_LIMIT, key_of
from rollhold.records.reading.doubts import check_not_totals, check_titles, is_mistyped_key
from rollhold.records.reading.header import read_header
from rollhold.records.reading.lines import Line, LineError, at_line, read_lines, unknown_key
from rollhold.records.reading.moves import read_turn
from rollhold.records.reading.sections import split
from rollhold.records.writing import write_record
from rollhold.system.files import NOT_TEXT, decode


def open_record(path: Path) -> Game:
    """Read a record from a file. Any error names the file."""
    try:
        with path.open("rb") as file:
            data = file.read(SIZE_LIMIT + 1)
        if len(data) > SIZE_LIMIT:
            raise RollholdError("A record holds at most 1 MB, and this file is larger.")
        if data.startswith(rb"{\rtf"):  # what TextEdit saves, unless it is told not to
            raise RollholdError(NOT_TEXT)
        return read_record(decode(data))
    except OSError as error:
        raise RollholdError(f"Cannot read {path}: {error.strerror}.") from None
    except LineError as error:
        raise RollholdError(f"{path}, line {error.number}: {error.reason}") from None
    except RollholdError as error:
        raise RollholdError(f"{path}: {error}") from None


def read_record(text: str) -> Game:
    """Read a record from text. Raise RollholdError if it is illegal or ambiguous."""
    titles, lines, version = read_lines(text)
    header, turns = split(lines, version)
    start = read_header(header, turns)
    check_titles(titles, header, start)
    try:
        game = _play_turns(start, header, turns)
    except LineError:
        check_not_totals(turns, start)  # a better explanation than "a die has no face 7"
        raise
    if not _is_export(game, lines):
        check_not_totals(turns, start)
    return game


def _is_export(game: Game, lines: list[Line]) -> bool:
    """Whether the lines are just what Rollhold would write, and so were not typed by hand."""

    def plain(some: list[Line]) -> list[tuple[str, str]]:
        return [(line.key, key_of(line.value)) for line in some]

    has_header = {"target", *SEATS[:2]} <= {line.key for line in lines[: len(KEYS)]}
    return has_header and plain(lines) == plain(read_lines(write_record(game))[1])


def _play_turns(game: Game, header: dict[str, Line], turns: list[Line]) -> Game:
    """Replay the turns, and return the game with its moves and any names that they reveal."""
    heads = {line.key for line in turns}
    names = [
        seat.name if key in header or (seat.computer and key_of(seat.name) in heads) else None
        for seat, key in zip(game.seats, SEATS, strict=False)
    ]
    moves: list[Move] = []
    picked: Places = ()
    state = game.start
    for line in turns:
        with at_line(line.number):
            if state.winner is not None:
                raise RollholdError("The game is already over.")
            seat = _seat(line, turns, names, state.player if moves else None)
            if not moves:
                game = replace(game, first=seat)
                state = game.start
            if seat != state.player and len(names) == 2:
                raise RollholdError(f"{quoted(line.head)} has two turns in a row.")
            if seat != state.player:
                raise RollholdError(
                    f"It is player {state.player + 1}'s turn, not {quoted(line.head)}'s."
                )
            played, state, picked = read_turn(game.rules, state, line.value, line is turns[-1])
            moves += played
    if not moves and not game.real_dice:  # with real dice, every move can be taken back
        raise RollholdError("The record has no rolls. Write each turn as a line: `Red: 34 hold`.")
    game = renamed(game, [name or default for name, default in zip(names, game.names, strict=True)])
    return replace(game, moves=tuple(moves), picked=picked)


def _seat(line: Line, turns: list[Line], names: list[str | None], due: int | None) -> int:
    """Work out whose turn a line is. A new name takes a seat that has no name yet.

    `names` has None for each such seat, and is updated. `due` is the player whose turn it should
    be.
    """
    if line.key in NUMBERS[: len(names)]:
        return int(line.key) - 1
    known = [key_of(name) if name else None for name in names]
    if line.key in known:
        return known.index(line.key)
    if line.key in SEATS[: len(names)]:
        return SEATS.index(line.key)
    if not re.match(r"[(\[]? ?\d|hold|pass|$", line.value.lower()) or is_mistyped_key(line, turns):
        raise unknown_key(line)
    free = [seat for seat in range(len(names)) if names[seat] is None and due in (None, seat)]
    if not free:
        players = listed([quoted(name) for name in names if name] or ["who are numbered"])
        raise RollholdError(
            f"{quoted(line.head)} is neither a key nor one of the players, {players}. "
            "For a larger table, name each seat above: `player 3: NAME`."
        )
    names[free[0]] = clean_name(line.head)
    return free[0]
