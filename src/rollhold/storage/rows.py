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


class Entry(NamedTuple):
    """What lists and statistics need of a stored game, with no replay."""

    number: int
    date: str | None
    rules: Rules
    seats: tuple[Seat, ...]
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


Row = sqlite3.Row | dict[str, Any]
UNREADABLE = (ValueError, TypeError, LookupError, AttributeError)  # what a damaged row can raise
GAME_COLUMNS = (
    "number, id, date, game, target, variant, name1, name2, computer, bot_path, first, "
    "start1, start2, seed, given_dice, faces, stream, moves, picked, hinted"
)
ENTRY_COLUMNS = "number, date, game, target, variant, name1, name2, computer, summary, grades"
_rules = lru_cache(maxsize=None)(rules_for)


_seat = lru_cache(maxsize=1024)(Seat)  # thousands of games share a few names


def to_row(game: Game) -> dict[str, Any]:
    return {
        "id": game.id,
        "date": game.date,
        "game": game.rules.name,
        "variant": game.rules.variant,
        "target": game.rules.target,
        "name1": game.names[0],
        "name2": game.names[1],
        "computer": game.seats[1].computer,
        "bot_path": (path := game.seats[1].bot_path) and os.fsencode(path),
        "first": game.first,
        "start1": game.scores[0],
        "start2": game.scores[1],
        "seed": None if game.seed is None else str(game.seed),  # as text: it may be any size
        "given_dice": game.given_dice,
        "faces": write_faces(game.faces),
        "stream": str(game.stream),
        "moves": write_moves(game),
        "picked": write_faces(game.picked),
        "hinted": game.hinted,
        "story": fingerprint(game),
        "summary": json.dumps(_summary(game), separators=(",", ":")),
        "grades": None,
    }


def to_game(row: Row) -> Game:
    bot_path = row["bot_path"] and os.fsdecode(row["bot_path"])
    return Game(
        rules=_rules(row["game"], row["target"], row["variant"]),
        seats=(Seat(row["name1"]), Seat(row["name2"], row["computer"], bot_path)),
        first=row["first"],
        scores=(row["start1"], row["start2"]),
        seed=None if row["seed"] is None else int(row["seed"]),
        given_dice=bool(row["given_dice"]),
        date=row["date"],
        id=row["id"],
        moves=tuple(map(_read_move, row["moves"].split())),
        picked=_read_places(row["picked"]),
        faces=read_faces(row["faces"]),
        stream=int(row["stream"]),
        hinted=bool(row["hinted"]),
    )


def to_entry(row: Row) -> Entry:
    summary, grades = json.loads(row["summary"]), json.loads(row["grades"] or "null")
    scores, winner, marks, best_turns, face_counts = summary
    return Entry(
        number=row["number"],
        date=row["date"],
        rules=_rules(row["game"], row["target"], row["variant"]),
        seats=(_seat(row["name1"]), _seat(row["name2"], row["computer"])),
        scores=tuple(scores),
        winner=winner,
        marks=marks,
        best_turns=best_turns,
        face_counts=face_counts,
        grades=grades and [Grade(*grade) for grade in grades],
    )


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
    labels = [(game.seats[1].computer or "").casefold(), None if game.id else game.date]
    # Which pair was set aside changes nothing, and a typed record need not say.
    moves = (f"{'+' if move.pair else ''}{write_faces(move.faces)}," for move in game.moves)
    return json.dumps(setup + labels) + "".join(moves)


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
    for player in (0, 1):
        own = [step for step in steps if step.player == player]
        best_turns.append(best((max(0, s.gain) for s in own if s.ends_turn), default=None))
        faces = [face for step in own for face in step.move.faces]
        face_counts.append([faces.count(face) for face in FACES])
    end = steps[-1].after
    return [end.scores, end.winner, game.marks, best_turns, face_counts]
