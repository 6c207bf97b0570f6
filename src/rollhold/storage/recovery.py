"""Finds the whole games among the rows of a store that may be damaged, in any format."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from rollhold.errors import RollholdError
from rollhold.play.game import LiveGame
from rollhold.storage import rows
from rollhold.storage.damage import columns_by_table
from rollhold.storage.migrations import MIGRATIONS
from rollhold.storage.salvage import Row, Salvage, read_salvage

SIZE_LIMIT = 2**30  # bytes. The whole file is read into memory
_FEWEST_COLUMNS = 6  # any row of our other tables has fewer values than this


class Recovered(NamedTuple):
    """A whole game from a damaged store, with the columns that are no part of the game itself."""

    live: LiveGame
    number: int
    touched: int
    grades: str | None


class Recovery(NamedTuple):
    games: list[Recovered]  # where two have one number, the first has the better claim to it
    lost: int  # how many more there are traces of
    last_number: int  # the last that the store gave out, or 0 if that is not known
    may_be_more: bool  # whether games may be lost without a trace


def is_store(path: Path) -> bool:
    """Whether a file is meant to be a store. Only its name can say, as any byte may be damaged."""
    return path.suffix.lower() == ".sqlite3"


def recover_file(path: Path) -> Recovery:
    """Recover the games of a file that a user has named, which is only read."""
    try:
        if path.stat().st_size > SIZE_LIMIT:
            raise RollholdError(f"{path}: A store to import holds at most 1 GiB.")
        recovery = recover_games(read_salvage(path))
    except OSError as error:
        raise RollholdError(f"Cannot read {path}: {error.strerror}.") from None
    if not recovery.games:
        raise RollholdError(f"{path}: No whole game could be read from it.")
    return recovery


def recover_games(salvage: Salvage) -> Recovery:
    """Return every game that is whole and legal, and count those that are not."""
    found = [row for row in salvage.rows if _is_a_game(row)]
    # An old copy of a row may have survived too. The one in use is the one that was touched last.
    found.sort(key=lambda row: (row.is_indexed, row.values[1] or 0), reverse=True)
    games: dict[tuple[str | None, int], Recovered] = {}
    for game in filter(None, _read_in_any_format(found)):
        games.setdefault((game.live.game.id, game.live.stream), game)

    # An index entry that is a name and a number is not a game's. The others end in a game's number.
    indexed = {e[-1] for e in salvage.index_entries if e and (len(e) > 2 or type(e[0]) is int)}
    numbers = {row.number for row in found}
    cut_off = sum(salvage.cut_off[page] for page in {row.page for row in found})
    last_number = _last_number(salvage)
    return Recovery(
        list(games.values()),
        lost=max(len(indexed), len(numbers) + cut_off, len(games)) - len(games),
        last_number=last_number,
        may_be_more=last_number not in indexed | numbers,
    )


def _is_a_game(row: Row) -> bool:
    """Whether a row looks like one of the table of games. A row does not say which it is from."""
    match row.values:
        case [None, int() | None, *_]:  # SQLite stores None in place of a game's number
            return len(row.values) >= _FEWEST_COLUMNS
    return False


def _last_number(salvage: Salvage) -> int:
    """Return SQLite's own note of the last number that it gave a game."""
    for row in salvage.rows:
        match row.values:
            case ["games", int(number)]:
                return number
    return 0


def _read_in_any_format(found: list[Row]) -> list[Recovered | None]:
    """Return the game in each row, or None where there is no whole one.

    Nothing in a row names its format, and two formats can have the same number of columns. So each
    format is tried, and a row is in the one in which it replays and matches its own fingerprint.
    """
    games: list[Recovered | None] = [None] * len(found)
    for version in range(len(MIGRATIONS), 0, -1):
        unread = {at: row for at, row in enumerate(found) if not games[at]}
        for at, migrated in _migrated(unread, version).items():
            games[at] = _whole_game(migrated, found[at].number)
    return games


def _migrated(unread: dict[int, Row], version: int) -> dict[int, sqlite3.Row]:
    """Take rows to be in one format, and return those that fit it as they would be today."""
    with closing(sqlite3.connect(":memory:")) as model:
        for step in MIGRATIONS[:version]:
            step(model)
        width = len(columns_by_table(model)["games"])
        fitting = ([at, *row.values[1:]] for at, row in unread.items() if len(row.values) == width)
        # IGNORE drops a row that lacks a required value, as one that was cut short does.
        model.executemany(f"INSERT OR IGNORE INTO games VALUES ({', '.join('?' * width)})", fitting)
        for step in MIGRATIONS[version:]:
            step(model)
        model.row_factory = sqlite3.Row
        model.text_factory = lambda data: data.decode(errors="replace")
        return {row["number"]: row for row in model.execute("SELECT * FROM games")}


def _whole_game(row: sqlite3.Row, number: int) -> Recovered | None:
    """Return the game in a row of today's format, if it is whole and legal."""
    try:
        live = rows.to_game(row)
        live.game.replay()
        # The fingerprint ends with a second copy of the moves, which shows if any have changed.
        if not row["fingerprint"].endswith(f"]{live.game.line_of_play}"):
            return None
    except rows.UNREADABLE:
        return None
    grades = None
    with suppress(*rows.UNREADABLE):  # damaged grades are left out, and will be worked out again
        rows.to_entry(row)
        grades = row["grades"]
    return Recovered(live, number, row["touched"], grades)


def insert_recovered(db: sqlite3.Connection, game: Recovered, number: int | None) -> int:
    """Add a game with its grades and its place in the list, by default under a new number."""
    number = rows.insert(db, game.live, number)
    query = "UPDATE games SET touched = ?, grades = ? WHERE number = ?"
    db.execute(query, (game.touched, game.grades, number))
    return number
