"""The history of stored games: listing, importing, exporting and renaming."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from rollhold.app.reviews import is_quick_to_solve, review_game
from rollhold.errors import RollholdError, quoted
from rollhold.games import Rules, Scores, count, words_for
from rollhold.play.game import Game, LiveGame, Seat
from rollhold.play.names import clean_name, name_key, new_name, shorten
from rollhold.play.table import Table
from rollhold.records.reading import open_record
from rollhold.records.writing import write_record
from rollhold.storage.importing import ImportOutcome, add_record, add_recovered
from rollhold.storage.recovery import is_store, recover_file
from rollhold.storage.renaming import rename_person
from rollhold.storage.rows import Entry
from rollhold.storage.store import Store
from rollhold.system.files import write_csv, writing

LIST_HEADER = ("ID", "Date", "Game", "Players", "Scores", "Result")
MARK_NOTE = (
    "* Left out of the results: it had given dice, a given seed or starting scores, "
    "or a seat changed hands."
)
CSV_COLUMNS = (
    *("id", "date", "game", "variant", "target", "player1", "player2", "computer"),
    *("score1", "score2", "winner", "marks"),
    *(f"{column}{number}" for number in range(3, 7) for column in ("player", "score")),
    *("computers", "real_dice"),
)
_OUTCOMES = {
    ImportOutcome.ADDED: "added as",
    ImportOutcome.CONTINUED: "continues",
    ImportOutcome.KNOWN: "already stored as",
}


def list_row(entry: Entry) -> tuple[str, ...]:
    """Return a game as a row of text, to go under LIST_HEADER."""
    result = "unfinished" if entry.winner is None else f"{shorten(entry.names[entry.winner])} won"
    return (
        str(entry.number),
        entry.date or "",
        *_summary(entry.rules, entry.seats, entry.scores),
        f"{result}*" if entry.marks else result,
    )


def describe(entry: Entry) -> str:
    """Describe a game in one line."""
    return ", ".join(_summary(entry.rules, entry.seats, entry.scores))


def _summary(rules: Rules, seats: Sequence[Seat], scores: Scores) -> tuple[str, str, str]:
    """Return a game's title, players and scores, each as text."""
    players = " v ".join(shorten(seat.label, 20 if seat.is_person else 30) for seat in seats)
    if len(seats) > 2:
        players = ", ".join(shorten(seat.name, 12) for seat in seats)
    return words_for(rules).full_title, players, "-".join(map(str, scores))


def import_files(store: Store, paths: Iterable[Path]) -> Iterator[str | RollholdError]:
    """Import each record or store. Yield what came of it, or its error."""
    for path in paths:
        try:
            outcome = _import_store(store, path) if is_store(path) else _import_record(store, path)
        except RollholdError as error:
            yield error
        else:
            yield f"{path}: {outcome}"


def _import_record(store: Store, path: Path) -> str:
    """Import one game, and say what it was read as, so that a typing error shows."""
    game = open_record(path)
    number, outcome = add_record(store, game)
    if outcome is ImportOutcome.UNDONE:
        return f"game {number} had these moves, and they were taken back. Nothing changed."
    if is_quick_to_solve(game.rules):
        review_game(store, game)
    summary = ", ".join(_summary(game.rules, game.seats, Table(LiveGame(game)).scores))
    return f"{_OUTCOMES[outcome]} game {number}. {summary}."


def _import_store(store: Store, path: Path) -> str:
    """Add the games of a damaged store or a backup that are missing here, and count them."""
    recovery = recover_file(path)
    outcomes = Counter(outcome for _, outcome in add_recovered(store, recovery.games))
    counts = {
        "Given their later moves": outcomes[ImportOutcome.CONTINUED],
        "Already stored": outcomes[ImportOutcome.KNOWN] + outcomes[ImportOutcome.UNDONE],
        "Too damaged to read": recovery.lost,
    }
    others = (f" {words}: {number:,}." for words, number in counts.items() if number)
    return f"added {count(outcomes[ImportOutcome.ADDED], 'game')}.{''.join(others)}"


def entry_fields(entry: Entry) -> dict[str, object]:
    """Return a game's fields for the JSON output."""
    return {
        "id": entry.number,
        "date": entry.date,
        "game": entry.rules.name,
        "variant": entry.rules.variant,
        "target": entry.rules.target,
        "players": entry.names,
        "computer": entry.seats[1].computer,
        "scores": entry.scores,
        "winner": None if entry.winner is None else entry.names[entry.winner],
        "marks": entry.marks,
        "computers": [seat.computer for seat in entry.seats],
        "real_dice": entry.real_dice,
    }


def export_list(entries: list[Entry], path: Path, for_excel: bool) -> None:
    """Write the list of games as a CSV file."""
    write_csv(path, CSV_COLUMNS, map(_csv_row, entries), for_excel)


def _csv_row(entry: Entry) -> list[object]:
    """Return a game as a row of cells, in the order of CSV_COLUMNS."""
    computers = "; ".join(seat.label for seat in entry.seats if seat.computer)
    real_dice = "yes" if entry.real_dice else ""
    cells = entry_fields(entry) | {
        "marks": "; ".join(entry.marks),
        "computers": computers,
        "real_dice": real_dice,
    }
    for number, (seat, score) in enumerate(zip(entry.seats, entry.scores, strict=True), start=1):
        cells |= {f"player{number}": seat.name, f"score{number}": score}
    return [cells.get(column) for column in CSV_COLUMNS]


def export_record(game: Game, path: Path) -> None:
    """Write a game's record, with a byte-order mark so that Windows shows its names correctly."""
    with writing(path) as draft:
        draft.write_text(write_record(game), encoding="utf-8-sig")


def merge_question(store: Store, old: str, new: str) -> str | None:
    """Return what to ask before a renaming that would merge two people, or None if it would not."""
    people = {name_key(name): name for name in store.people()}
    old_key, new_key = name_key(clean_name(old)), name_key(new_name(new))
    if old_key not in people:
        raise RollholdError(
            f"No person called {quoted(old)} has played. `rollhold history` lists the games."
        )
    if new_key == old_key or new_key not in people:
        return None
    rename_person(store, people[old_key], people[new_key], only_check=True)  # refuse before asking
    return (
        f"Count all of {shorten(people[old_key])}'s games as "
        f"{shorten(people[new_key])}'s? This cannot be undone."
    )


def other_games_of(store: Store, name: str, game: Game) -> int:
    """Count a person's stored games, other than one that they are playing."""
    theirs = [
        entry
        for entry in store.entries()
        if any(seat.is_person and seat.key == name_key(name) for seat in entry.seats)
    ]
    if theirs and game.moves:  # a game is stored from its first move, so it is one of these
        return len(theirs) - 1
    return len(theirs)


def rename(store: Store, old: str, new: str) -> str:
    """Rename a person in all their games, and return a sentence that says so."""
    old, new = clean_name(old), new_name(new)
    games = rename_person(store, old, new)
    return f"{shorten(old)} is now {shorten(new)} in {count(games, 'game')}."
