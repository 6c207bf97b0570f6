"""Turns games into rows of the store's `games` table and back, and reads and writes those rows."""

import json
import os
import sqlite3
from functools import lru_cache
from typing import Any, NamedTuple

from rollhold.errors import RollholdError
from rollhold.games import (
    FACES,
    Action,
    Move,
    Places,
    Rules,
    Scores,
    read_faces,
    rules_for,
    write_faces,
)
from rollhold.play.game import CHANGED_HANDS, GIVEN_DICE, GIVEN_SEED, Game, LiveGame, Seat
from rollhold.play.grade import Grade
from rollhold.play.names import name_key

Row = sqlite3.Row | dict[str, Any]
UNREADABLE = (ValueError, TypeError, LookupError, AttributeError)  # what a damaged row can raise
# Queries name their columns, so that damage to a column's name is noticed and repaired.
GAME_COLUMNS = (
    "number, id, date, game, target, variant, seats, first, seed, given_dice, real_dice, "
    "faces, stream, moves, picked, hinted, undone, series, hosted, changed_hands"
)
ENTRY_COLUMNS = "number, date, game, target, variant, seats, real_dice, summary, grades"
_NEXT_TOUCH = "(SELECT coalesce(max(touched), 0) + 1 FROM games)"  # makes a game the latest
_rules = lru_cache(maxsize=None)(rules_for)


class Entry(NamedTuple):
    """A summary of a stored game. Lists and statistics use it, so that they need no replay."""

    number: int
    date: str | None
    rules: Rules
    seats: tuple[Seat, ...]
    real_dice: bool
    scores: Scores
    winner: int | None
    marks: list[str]
    best_turns: list[int | None]  # for each seat
    face_counts: list[list[int]]  # for each seat, how many 1s, 2s and so on it rolled
    grades: list[Grade] | None  # None until the game has been reviewed

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats)

    @property
    def can_resume(self) -> bool:
        """Whether the game can go on. With real dice even a win can be taken back."""
        return self.winner is None or self.real_dice

    @property
    def dice_were_secret(self) -> bool:
        """Whether nobody could have known the dice in advance."""
        return GIVEN_DICE not in self.marks and GIVEN_SEED not in self.marks

    @property
    def changed_hands(self) -> bool:
        """Whether some moves may not have been made by the player whose name they are under."""
        return CHANGED_HANDS in self.marks

    @property
    def shows_skill(self) -> bool:
        return self.dice_were_secret and not self.changed_hands


def fetch(db: sqlite3.Connection, number: int) -> LiveGame:
    """Read one game. Raise RollholdError if there is none, or if it does not replay."""
    # The number goes in as text, because one that a user has typed may be too large for SQLite.
    row = db.execute(
        f"SELECT {GAME_COLUMNS} FROM games WHERE number = ?", (str(number),)
    ).fetchone()
    if row is None:
        raise no_such_game(number)
    try:
        (live := to_game(row)).game.replay()
    except UNREADABLE:
        raise damaged_game(number) from None
    return live


def insert(db: sqlite3.Connection, live: LiveGame, number: int | None = None) -> int:
    """Add a game, by default under a new number. Return its number."""
    row = to_row(live) | {"number": number}
    slots = ", ".join(f":{column}" for column in row)
    query = f"INSERT INTO games (touched, {', '.join(row)}) VALUES ({_NEXT_TOUCH}, {slots})"
    return db.execute(query, row).lastrowid or 0


def update(db: sqlite3.Connection, number: int, live: LiveGame) -> None:
    row = to_row(live)
    changes = ", ".join(f"{column} = :{column}" for column in row)
    query = f"UPDATE games SET touched = {_NEXT_TOUCH}, {changes} WHERE number = :number"
    db.execute(query, {**row, "number": number})


def no_such_game(number: int) -> RollholdError:
    return RollholdError(f"There is no game {number}. `rollhold history` lists them.")


def damaged_game(number: int) -> RollholdError:
    return RollholdError(f"Game {number} is damaged, and cannot be read. It is left as it is.")


def to_row(live: LiveGame) -> dict[str, Any]:
    """Return a game's columns, by name. Its grades are cleared, as they may be out of date."""
    game = live.game
    return {
        "id": game.id,
        "date": game.date,
        "game": game.rules.name,
        "variant": game.rules.variant,
        "target": game.rules.target,
        "seats": write_seats(game),
        "first": game.first,
        "seed": None if game.seed is None else str(game.seed),  # as text: it may be any size
        "given_dice": game.given_dice,
        "real_dice": game.real_dice,
        "faces": write_faces(live.given_faces),
        "stream": str(live.stream),
        "moves": write_moves(game),
        "picked": write_faces(game.picked),
        "hinted": live.hinted,
        "undone": " ".join(live.undone),
        "series": json.dumps(live.series),
        "hosted": live.hosted,
        "changed_hands": game.changed_hands,
        "fingerprint": fingerprint(game),
        "summary": json.dumps(_summary(game), separators=(",", ":")),
        "grades": None,
    }


def to_game(row: Row) -> LiveGame:
    """Read a game from its row. A damaged row raises one of UNREADABLE."""
    seats, scores = read_seats(row["seats"])
    game = Game(
        rules=_rules(row["game"], row["target"], row["variant"]),
        seats=seats,
        first=row["first"],
        scores=scores,
        seed=None if row["seed"] is None else int(row["seed"]),
        given_dice=bool(row["given_dice"]),
        real_dice=bool(row["real_dice"]),
        date=row["date"],
        id=row["id"],
        moves=tuple(map(_read_move, row["moves"].split())),
        picked=_read_places(row["picked"]),
        changed_hands=bool(row["changed_hands"]),
    )
    return LiveGame(
        game,
        given_faces=read_faces(row["faces"]),
        stream=int(row["stream"]),
        hinted=bool(row["hinted"]),
        undone=tuple(row["undone"].split()),
        series=tuple(json.loads(row["series"])),
        hosted=bool(row["hosted"]),
    )


def to_entry(row: Row) -> Entry:
    """Read a game's summary from its row. A damaged row raises one of UNREADABLE."""
    summary, grades = json.loads(row["summary"]), json.loads(row["grades"] or "null")
    scores, winner, marks, best_turns, face_counts = summary
    return Entry(
        number=row["number"],
        date=row["date"],
        rules=_rules(row["game"], row["target"], row["variant"]),
        seats=read_seats(row["seats"])[0],
        real_dice=bool(row["real_dice"]),
        scores=tuple(scores),
        winner=winner,
        marks=marks,
        best_turns=best_turns,
        face_counts=face_counts,
        grades=[Grade(*grade) for grade in grades] if grades else None,
    )


def write_seats(game: Game) -> str:
    """Write the seats and starting scores as JSON.

    A bot's path is in hex, as it may not be text.
    """
    seats = [
        [seat.name, seat.computer, os.fsencode(seat.bot_path or "").hex(), score]
        for seat, score in zip(game.seats, game.scores, strict=True)
    ]
    return json.dumps(seats, ensure_ascii=False)


@lru_cache(maxsize=1024)  # thousands of games have the same few seats
def read_seats(text: str) -> tuple[tuple[Seat, ...], Scores]:
    """Return the seats and the starting scores that `write_seats` wrote."""
    listed = json.loads(text)
    seats = (
        Seat(name, level, os.fsdecode(bytes.fromhex(path)) or None)
        for name, level, path, _ in listed
    )
    return tuple(seats), tuple(score for *_, score in listed)


def write_moves(game: Game) -> str:
    """Write each move as its pair's places, a slash, its faces, and a star if it had help."""
    return " ".join(
        f"{write_faces(move.pair)}/{write_faces(move.faces)}{'*' if move.helped else ''}"
        for move in game.moves
    )


def fingerprint(game: Game) -> str:
    """Return a text that is the same for any two copies of a game: its setup, and then its moves.

    If a game continues another, its fingerprint starts with the other's. Fingerprints are stored,
    so their form must not change.
    """
    rules, names = game.rules, [seat.key for seat in game.seats]
    setup = [rules.name, rules.variant, rules.target, names, game.first, game.scores]
    first, *others = (name_key(seat.computer or "") for seat in game.seats)
    computers = "/".join([*others, first]).removesuffix("/")  # format 1 had only player 2's
    return json.dumps([*setup, computers, None if game.id else game.date]) + game.line_of_play


def _read_move(text: str) -> Move:
    pair, faces = text.removesuffix("*").split("/")
    action = Action.ROLL if faces else Action.STOP
    return Move(action, tuple(map(int, faces)), _read_places(pair), text.endswith("*"))


def _read_places(text: str) -> Places:
    return tuple(map(int, text))


def _summary(game: Game) -> list[object]:
    """Work out the fields of an Entry from `scores` to `face_counts`."""
    steps = game.replay()
    best = max if game.rules.target_wins else min
    best_turns, face_counts = [], []
    for player in range(len(game.seats)):
        own = [step for step in steps if step.player == player]
        best_turns.append(best((max(0, s.gain) for s in own if s.ends_turn), default=None))
        faces = [face for step in own for face in step.move.faces]
        face_counts.append([faces.count(face) for face in FACES])
    end = steps[-1].after if steps else game.start
    return [end.scores, end.winner, game.marks, best_turns, face_counts]
