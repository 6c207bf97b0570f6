"""Saves the tables that are open to guests, so that they survive a restart of the server."""

import sqlite3
import time
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import msgspec
from msgspec import Struct, structs

from rollhold.games import GAMES, Rules, rules_for
from rollhold.games.skunk import Game
from rollhold.play.game import Seat
from rollhold.play.names import COMPUTER, NAME_LIMIT, name_key
from rollhold.storage.rows import UNREADABLE
from rollhold.storage.store import Store

SKUNK = "skunk"  # the code of Skunk's one table
_OVERWRITE = "PRAGMA secure_delete = ON"  # or a deleted row's names would stay in the file


class Place(Struct, frozen=True):
    """A seat at a hosted table, and whose it is. A guest is known by the id of their browser."""

    name: str
    # The computer's level, if it plays this seat: as its own, or standing in for a person.
    computer: str | None = None
    owner: str = ""  # the guest whose seat it is, even while the computer stands in
    earlier_owners: tuple[str, ...] = ()  # those who may take it back, the oldest first
    is_open: bool = False  # whether a newcomer may take it over
    came_late: bool = False  # whether it was taken over since the game on the table began
    wins: int = 0  # in this series, before the game on the table
    pick_pairs: bool = False

    @property
    def seat(self) -> Seat:
        """Who plays here. A stand-in has a name of its own, so that its results are its own."""
        if self.computer and not self.is_computers_own:
            return Seat(f"{COMPUTER} for {self.name}"[:NAME_LIMIT], self.computer)
        return Seat(self.name, self.computer)

    @property
    def is_computers_own(self) -> bool:
        return not (self.owner or self.is_open)

    @property
    def all_owners(self) -> tuple[str, ...]:
        """Whoever has this seat or could take it back, the oldest first."""
        return (*self.earlier_owners, self.owner) if self.owner else self.earlier_owners


class Settings(Struct, frozen=True):
    """What has been chosen in a table's waiting room. None stands for the game's usual value."""

    game: str = next(iter(GAMES))
    target: int | None = None
    variant: str | None = None
    hints: bool = False
    real_dice: bool = False
    is_closed: bool = False  # to more guests

    @property
    def rules(self) -> Rules:
        """The rules. A variant of another game is ignored, but kept in case they change back."""
        rules = rules_for(self.game, self.target)
        return replace(rules, variant=self.variant) if self.variant in rules.variants else rules


class GameStart(Struct, frozen=True):
    """Enough to make a game again, since it is not stored until its first roll."""

    id: str  # `Store.delete` looks for this
    stream: int  # the seed of its dice
    first: int


class Unread(NamedTuple):
    """A notice that a guest has yet to read."""

    reader: str
    text: str
    seat: str = ""  # the seat that it is about, if any


class TableState(Struct, frozen=True):
    """Everything that is stored about a table. Its game's moves are stored with the other games."""

    settings: Settings = Settings()
    places: tuple[Place, ...] = ()
    game: GameStart | None = None
    unread: tuple[Unread, ...] = ()
    doubted: tuple[str, ...] = ()  # the guests whose claim to a seat a player has denied


class Pupil(Struct, frozen=True):
    """Someone who has joined Skunk."""

    number: int  # as the rules know them
    name: str
    guest: str  # the id of their browser
    claimant: str = ""  # the id of another browser, which says that it is theirs now
    last_tap: int | None = None  # the moment at which they last sat


class SkunkState(Struct, frozen=True):
    """Everything about Skunk's table. Its games are stored here alone, and go when it closes."""

    pupils: tuple[Pupil, ...] = ()
    game: Game = Game()
    earlier: tuple[Game, ...] = ()
    moment: int = 0  # goes up with each roll, undo and new game
    count: int | None = None  # the seconds before the choices close, during a count
    real_dice: bool = False
    wants_dice: bool = False  # whether real dice must now be entered, after a count or an undo
    slide: int = 0  # the screen of the lesson, counted from 1, or 0 before it

    @property
    def games(self) -> tuple[Game, ...]:
        return (*self.earlier, self.game)

    def pupil_of(self, guest_id: str) -> Pupil | None:
        return next((pupil for pupil in self.pupils if pupil.guest == guest_id), None)


class _Format2Game(GameStart, frozen=True):
    series: tuple[int, ...]


class _Format2State(Struct):
    """A table as store format 2 held it."""

    rules: tuple[str, int, str | None]
    choices: tuple[bool, bool, int]
    places: list[tuple[str, str | None, str, bool, bool]]
    game: _Format2Game | None

    def converted(self) -> TableState:
        game, (hints, real_dice, _) = self.game, self.choices
        wins = dict(enumerate(game.series if game else ()))
        places = tuple(
            Place(name, computer, owner, is_open=is_open, wins=wins.get(at, 0), pick_pairs=picks)
            for at, (name, computer, owner, is_open, picks) in enumerate(self.places)
        )
        start = GameStart(game.id, game.stream, game.first) if game else None
        return TableState(Settings(*self.rules, hints, real_dice), places, start)


def load_hosted(store: Store, within: float) -> dict[str, TableState]:
    """Return each table's state by its code. First forget any older than `within` seconds."""

    def work(db: sqlite3.Connection) -> dict[str, TableState]:
        db.execute(_OVERWRITE)
        db.execute("DELETE FROM hosted WHERE touched < ?", (time.time() - within,))
        return _read_all(db)

    states = store.database.run(work, write=True)
    store.database.empty_log()
    return states


def load_skunk(store: Store) -> SkunkState:
    """Return Skunk's table. If none is stored, or it is damaged, return an empty one.

    Call `load_hosted` first, which forgets this table too if it is old.
    """
    query = "SELECT state FROM hosted WHERE code = ?"
    row = store.database.run(lambda db: db.execute(query, (SKUNK,)).fetchone())
    with suppress(*UNREADABLE):
        return msgspec.json.decode(row["state"], type=SkunkState)
    return SkunkState()


def save_skunk(store: Store, state: SkunkState) -> bool:
    """Save Skunk's table, and return whether that worked. A closed one leaves no names behind."""
    is_saved = save_hosted(store, SKUNK, state)
    if not state.pupils:
        store.database.empty_log()
    return is_saved


def save_hosted(store: Store, code: str, state: TableState | SkunkState | None) -> bool:
    """Save a table's state, or forget the table if that is None. Return whether it worked."""

    def work(db: sqlite3.Connection) -> None:
        db.execute(_OVERWRITE)
        db.execute("DELETE FROM hosted WHERE code = ?", (code,))
        if state is not None:
            db.execute(
                "INSERT INTO hosted VALUES (?, ?, ?)", (code, int(time.time()), _text(state))
            )

    return store.write_or_warn(work)


def rename_at_tables(db: sqlite3.Connection, old: str, new: str) -> None:
    """Rename a person at every stored table."""
    for code, state in _read_all(db).items():
        changed = structs.replace(state, places=with_place_renamed(state.places, old, new))
        db.execute("UPDATE hosted SET state = ? WHERE code = ?", (_text(changed), code))


def with_place_renamed(places: tuple[Place, ...], old: str, new: str) -> tuple[Place, ...]:
    """Return the places with one person renamed, unless the new name is in use among them."""
    changed = tuple(
        structs.replace(place, name=new)
        if name_key(place.name) == name_key(old) and not place.is_computers_own
        else place
        for place in places
    )
    return changed if len({name_key(place.name) for place in changed}) == len(places) else places


def _read_all(db: sqlite3.Connection) -> dict[str, TableState]:
    """Read every table but Skunk's, the oldest first. A damaged one is left out."""
    states = {}
    query = """SELECT code, state, json_type(state, '$.choices') FROM hosted
        WHERE json_valid(state) AND code != ? ORDER BY touched"""
    for code, text, is_format_2 in db.execute(query, (SKUNK,)).fetchall():
        # Old states are converted here and not by a migration, as a repair may salvage one.
        with suppress(*UNREADABLE):
            states[code] = (
                msgspec.json.decode(text, type=_Format2State).converted()
                if is_format_2
                else msgspec.json.decode(text, type=TableState)
            )
    return states


def _text(state: TableState | SkunkState) -> str:
    return msgspec.json.encode(state).decode()
