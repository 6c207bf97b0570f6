"""Each person's answers to puzzles."""

import sqlite3
from typing import NamedTuple

from rollhold.play.names import name_key
from rollhold.storage.settings import Setting


class Practised(NamedTuple):
    """One person's answers at one game."""

    name: str
    game: str
    answers: list[bool]  # whether each was right, the oldest first


PRACTISED = Setting[list[Practised]](
    "practised",
    [],
    lambda rows: [Practised(str(n), str(g), [a == "1" for a in answers]) for n, g, answers in rows],
    lambda rows: [(n, g, "".join(str(int(a)) for a in answers)) for n, g, answers in rows],
)


def add_answers(db: sqlite3.Connection, new: Practised) -> None:
    _write(db, [*PRACTISED.read(db), new])


def rename_in_practice(db: sqlite3.Connection, old: str, new: str) -> None:
    rows = PRACTISED.read(db)
    _write(db, [r._replace(name=new) if name_key(r.name) == name_key(old) else r for r in rows])


def _write(db: sqlite3.Connection, rows: list[Practised]) -> None:
    """Save the rows, with those of one person at one game joined."""
    joined: dict[tuple[str, str], Practised] = {}
    for name, game, answers in rows:
        joined.setdefault((name_key(name), game), Practised(name, game, [])).answers.extend(answers)
    PRACTISED.write(db, list(joined.values()))
