"""Games as rows of the store, and back."""

import json
import os
import sqlite3
from functools import lru_cache
from typing import Any, NamedTuple

from rollhold.dice import FACES, read_faces, write_faces
from rollhold.game import GIVEN_DICE, GIVEN_SEED, Game, with_level
from rollhold.games import rules_for, words_for
from rollhold.games.rules import Move, Places, Rules, Scores
from rollhold.narration import short


class Grade(NamedTuple):
    """How well one player decided in one game, without help."""

    decisions: int
    cost: float
    worst: list[tuple[float, int, int, int, int]]  # cost, mine, theirs, points, dice left


class Entry(NamedTuple):
    """What lists and statistics need of a stored game, with no replay."""

    number: int
    date: str | None
    rules: Rules
    names: tuple[str, str]
    computer: str | None
    scores: Scores
    winner: int | None
    marks: list[str]
    best_turns: list[int | None]
    face_counts: list[list[int]]
    grades: list[Grade] | None

    def is_person(self, player: int) -> bool:
        return player == 0 or self.computer is None

    def label(self, player: int) -> str:
        """The player's name, with the level of a computer."""
        return (
            self.names[player]
            if self.is_person(player)
            else with_level(self.names[1], self.computer)
        )

    @property
    def dice_were_unknown(self) -> bool:
        return GIVEN_DICE not in self.marks and GIVEN_SEED not in self.marks

    def describe(self) -> str:
        return describe(self.rules, self.label(0), self.label(1), self.scores)

    def cells(self) -> tuple[str, ...]:
        """The game as a line of a list, under LIST_HEADER."""
        result = "unfinished" if self.winner is None else f"{short(self.names[self.winner])} won"
        return (
            str(self.number),
            self.date or "",
            words_for(self.rules).full_title,
            f"{short(self.label(0))} v {short(self.label(1), 30)}",
            "{}-{}".format(*self.scores),
            f"{result}*" if self.marks else result,
        )


LIST_HEADER = ("ID", "Date", "Game", "Players", "Scores", "Result")
MARK_NOTE = "* Played with given dice, a given seed or starting scores, so left out of the results."
ENTRY_COLUMNS = "number, date, game, target, variant, name1, name2, computer, summary, grades"
_rules = lru_cache(maxsize=None)(rules_for)


def describe(rules: Rules, one: str, two: str, scores: Scores) -> str:
    """A game in a few words."""
    return (
        f"{words_for(rules).full_title}, {short(one)} v {short(two, 30)}, {scores[0]}-{scores[1]}"
    )


def to_row(game: Game) -> dict[str, Any]:
    return {
        "id": game.id,
        "date": game.date,
        "game": game.rules.name,
        "variant": game.rules.variant,
        "target": game.rules.target,
        "name1": game.names[0],
        "name2": game.names[1],
        "computer": game.computer,
        "bot_path": game.bot_path and os.fsencode(game.bot_path),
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
        "story": story(game),
        "summary": json.dumps(_summary(game), separators=(",", ":")),
        "grades": None,
    }


def to_game(row: sqlite3.Row) -> Game:
    return Game(
        rules=_rules(row["game"], row["target"], row["variant"]),
        names=(row["name1"], row["name2"]),
        computer=row["computer"],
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
        bot_path=row["bot_path"] and os.fsdecode(row["bot_path"]),
        hinted=bool(row["hinted"]),
    )


def to_entry(row: sqlite3.Row) -> Entry:
    summary, grades = json.loads(row["summary"]), json.loads(row["grades"] or "null")
    scores, winner, marks, best_turns, face_counts = summary
    return Entry(
        number=row["number"],
        date=row["date"],
        rules=_rules(row["game"], row["target"], row["variant"]),
        names=(row["name1"], row["name2"]),
        computer=row["computer"],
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


def story(game: Game) -> str:
    """What makes two records one game. A continuation's story starts with the shorter one's."""
    rules, names = game.rules, [name.casefold() for name in game.names]
    setup = [rules.name, rules.variant, rules.target, names, game.first, game.scores]
    labels = [(game.computer or "").casefold(), None if game.id else game.date]
    # Which pair was set aside changes nothing, and a typed record need not say.
    moves = (f"{'+' if move.pair else ''}{write_faces(move.faces)}," for move in game.moves)
    return json.dumps(setup + labels) + "".join(moves)


def _read_move(text: str) -> Move:
    pair, faces = text.removesuffix("*").split("/")
    return Move(tuple(map(int, faces)), _read_places(pair), text.endswith("*"))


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
