"""Settings: small values that are stored by name, as JSON."""

import json
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from rollhold.games import rules_for
from rollhold.play.game import Game, Seat
from rollhold.storage.rows import UNREADABLE

Value = TypeVar("Value")


@dataclass(frozen=True)
class Setting(Generic[Value]):
    """One setting: its name in the store, and how its value turns into JSON and back."""

    name: str
    default: Value  # used when nothing is stored, or when `from_json` raises
    from_json: Callable[[Any], Value]
    to_json: Callable[[Value], object] = lambda value: value

    def read(self, db: sqlite3.Connection) -> Value:
        row = db.execute("SELECT value FROM settings WHERE name = ?", (self.name,)).fetchone()
        with suppress(*UNREADABLE):
            return self.from_json(json.loads(row["value"]))
        return self.default

    def write(self, db: sqlite3.Connection, value: Value) -> None:
        text = json.dumps(self.to_json(value))
        db.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (self.name, text))


def setup_of(kind: str) -> Setting[Game | None]:
    """Return the setting for how Pig, say, was last set up. Its value is a game with no moves."""

    def from_json(setup: Any) -> Game:
        if "seats" not in setup:  # store format 1 had just two seats
            one, two = setup["names"]
            setup["seats"] = [[one], [two, setup["computer"], setup["bot_path"]]]
        seats = tuple(Seat(*seat) for seat in setup["seats"])
        rules = rules_for(kind, setup["target"], setup["variant"])
        return Game(rules, seats, scores=setup["scores"], real_dice=bool(setup.get("real_dice")))

    def to_json(game: Game | None) -> object:
        if game is None:
            return None
        return {
            "target": game.rules.target,
            "variant": game.rules.variant,
            "seats": [[seat.name, seat.computer, seat.bot_path] for seat in game.seats],
            "scores": game.scores,
            "real_dice": game.real_dice,
        }

    return Setting(f"setup {kind}", None, from_json, to_json)
