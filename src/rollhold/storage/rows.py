"""Games as rows of the store, and back."""

import json
import os
import sqlite3
from functools import lru_cache
from typing import Any, NamedTuple

from rollhold.coach.review import Grade
from rollhold.games import rules_for
from rollhold.games.dice import FACES, read_faces, write_faces
from rollhold.games.rules import Action, Move, Places, Rules, Scores
from rollhold.play.game import GIVEN_DICE, GIVEN_SEED, Game, Seat

Row = sqlite3.Row | dict[str, Any]
UNREADABLE = (ValueError, TypeError, LookupError, AttributeError)  # what a damaged row can raise
GAME_COLUMNS = (
    "number, id, date, game, target, variant, seats, first, seed, given_dice, real_dice, "
    "faces, stream, moves, picked, hinted, undone, series, hosted"
)
ENTRY_COLUMNS = "number, date, game, target, variant, seats, real_dice, summary, grades"
_rules = lru_cache(maxsize=None)(rules_for)


class Entry(NamedTuple):
    """What lists and statistics need of a stored game, with no replay."""

    number: int
    date: str | None
    rules: Rules
    seats: tuple[Seat, ...]
    real_dice: bool
    scores: Scores
    winner: int | None
    marks: list[str]
    best_turns: list[int | None]
    face_counts: list[list[int]]
    grades: list[Grade] | None

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats)

    @property
    def dice_were_unknown(self) -> bool:
        return GIVEN_DICE not in self.marks and GIVEN_SEED not in self.marks


def to_row(game: Game) -> dict[str, Any]:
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
        "faces": write_faces(game.faces),
        "stream": str(game.stream),
        "moves": write_moves(game),
        "picked": write_faces(game.picked),
        "hinted": game.hinted,
        "undone": " ".join(game.undone),
        "series": json.dumps(game.series),
        "hosted": game.hosted,
        "fingerprint": fingerprint(game),
        "summary": json.dumps(_summary(game), separators=(",", ":")),
        "grades": None,
    }


def to_game(row: Row) -> Game:
    seats, scores = read_seats(row["seats"])
    return Game(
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
        faces=read_faces(row["faces"]),
        stream=int(row["stream"]),
        hinted=bool(row["hinted"]),
        undone=tuple(row["undone"].split()),
        series=tuple(json.loads(row["series"])),
        hosted=bool(row["hosted"]),
    )


def to_entry(row: Row) -> Entry:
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
        grades=grades and [Grade(*grade) for grade in grades],
    )


def write_seats(game: Game) -> str:
    """A path is kept in hex, as a file's name need not be text."""
    seats = [
        [seat.name, seat.computer, os.fsencode(seat.bot_path or "").hex(), score]
        for seat, score in zip(game.seats, game.scores, strict=True)
    ]
    return json.dumps(seats, ensure_ascii=False)


@lru_cache(maxsize=1024)  # thousands of games share a few tables of players
def read_seats(text: str) -> tuple[tuple[Seat, ...], Scores]:
    """The seats, and their starting scores."""
    listed = json.loads(text)
    seats = (
        Seat(name, level, os.fsdecode(bytes.fromhex(path)) or None)
        for name, level, path, _ in listed
    )
    return tuple(seats), tuple(score for *_, score in listed)


def write_moves(game: Game) -> str:
    """Each move as its pair's places, a slash, its faces, and a star if it had help."""
    return " ".join(
        f"{write_faces(move.pair)}/{write_faces(move.faces)}{'*' if move.helped else ''}"
        for move in game.moves
    )


def fingerprint(game: Game) -> str:
    """What makes two records one game. A continuation's starts with the shorter one's."""
    rules, names = game.rules, [name.casefold() for name in game.names]
    setup = [rules.name, rules.variant, rules.target, names, game.first, game.scores]
    first, *others = ((seat.computer or "").casefold() for seat in game.seats)
    computers = "/".join([*others, first]).removesuffix("/")  # in format 1, just player 2's
    return json.dumps([*setup, computers, None if game.id else game.date]) + game.line_of_play


def _read_move(text: str) -> Move:
    pair, faces = text.removesuffix("*").split("/")
    action = Action.ROLL if faces else Action.STOP
    return Move(action, tuple(map(int, faces)), _read_places(pair), text.endswith("*"))


def _read_places(text: str) -> Places:
    return tuple(map(int, text))


def _summary(game: Game) -> list[object]:
    """The fields of an Entry from `scores` to `face_counts`."""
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
