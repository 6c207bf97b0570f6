"""The commands for stored games: `history`, `stats`, `export` and `import`."""

from __future__ import annotations

import sys
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from rollhold.cli import options
from rollhold.cli.output import complain, print_json, print_table, progress_bar, say
from rollhold.errors import RollholdError
from rollhold.games.words import count
from rollhold.records.rows import LIST_HEADER, MARK_NOTE, Entry
from rollhold.records.store import Store, no_such_game
from rollhold.text import write_csv

if TYPE_CHECKING:
    from rollhold.records.stats import Career

NO_GAMES = "No games yet. `rollhold play pig` starts one."
LATEST = 20
CSV_COLUMNS = (
    *("id", "date", "game", "variant", "target", "player1", "player2", "computer"),
    *("score1", "score2", "winner", "marks"),
)


@click.command(epilog=options.examples("history", "history --csv games.csv", "history --delete 7"))
@click.option("--all", "every", is_flag=True, help=f"List every game, not just the last {LATEST}.")
@click.option("--delete", type=int, metavar="ID", help="Delete a game, after asking.")
@options.file_option("--csv", "Write every game.")
@options.json_option
def history(every: bool, delete: int | None, csv: Path | None, as_json: bool) -> None:
    """List your games, the latest first."""
    store = Store(complain)
    entries = store.entries()
    if delete is not None:
        _delete(store, next((entry for entry in entries if entry.number == delete), None), delete)
        if not (csv or as_json):
            return
        entries = store.entries()
    if csv:
        rows = (list(map(_entry_row(entry).get, CSV_COLUMNS)) for entry in entries)
        write_csv(csv, CSV_COLUMNS, rows)
    if as_json:
        print_json({"games": list(map(_entry_json, entries))})
    elif csv:
        say(f"Wrote {count(len(entries), 'game')} to {csv}.")
    elif not entries:
        say(NO_GAMES)
    else:
        shown = entries if every else entries[:LATEST]
        print_table(LIST_HEADER, [entry.cells() for entry in shown], "><<<><")
        if any(entry.marks for entry in shown):
            say(MARK_NOTE)
        if len(shown) < len(entries):
            say(f"And {len(entries) - len(shown):,} more: --all lists them.")


def _delete(store: Store, entry: Entry | None, number: int) -> None:
    if entry is None:
        raise no_such_game(number)
    question = f"Delete game {number} ({entry.describe()}) for good? [y/N] "
    print(question, end="", file=sys.stderr, flush=True)
    if sys.stdin.readline().strip().lower() in ("y", "yes"):
        store.delete(number)
        print("Deleted.", file=sys.stderr)
    else:
        print("Kept.", file=sys.stderr)


def _entry_json(entry: Entry) -> dict[str, object]:
    return {
        "id": entry.number,
        "date": entry.date,
        "game": entry.rules.name,
        "variant": entry.rules.variant,
        "target": entry.rules.target,
        "players": entry.names,
        "computer": entry.computer,
        "scores": entry.scores,
        "winner": None if entry.winner is None else entry.names[entry.winner],
        "marks": entry.marks,
    }


def _entry_row(entry: Entry) -> dict[str, object]:
    players = dict(zip(("player1", "player2"), entry.names, strict=True))
    scores = dict(zip(("score1", "score2"), entry.scores, strict=True))
    return {**_entry_json(entry), **players, **scores, "marks": "; ".join(entry.marks)}


@click.command(epilog=options.examples("stats", "stats --plot skill.png"))
@options.file_option("--plot", "Draw skill over time: PNG, SVG or PDF.")
@options.json_option
def stats(plot: Path | None, as_json: bool) -> None:
    """Results, skill, and whether the dice were fair."""
    from rollhold.coach.skill import graded_entries, ungraded_note
    from rollhold.records.fairness import FAIRNESS_HEADER, fairness
    from rollhold.records.stats import careers

    with progress_bar() as progress:
        entries = graded_entries(Store(complain), progress)
    players, dice = careers(entries), fairness(entries)
    marked = sum(bool(entry.marks) for entry in entries)
    if plot:
        _plot_skill([career for career in players if career.skill], plot)
    if as_json:
        print_json(
            {
                "games": len(entries),
                "marked": marked,
                "players": list(map(_career_json, players)),
                "fairness": [side._asdict() for side in dice],
            }
        )
        return
    say(f"{count(len(entries), 'game')} stored." if entries else NO_GAMES)
    if marked:
        say(f"{marked:,} with given dice, a given seed or starting scores stay out of the results.")
    if note := ungraded_note(entries):
        say(note)
    for career in players:
        say(f"\n{career.name} at {career.game.title()}", "bold")
        say("\n".join(career.lines()))
    if dice:
        say("\nAre the dice fair?", "bold")
        print_table(FAIRNESS_HEADER, [side.cells() for side in dice], "<>>>>>>>")
        say("\n".join(f"{side.player}: {side.verdict}. {side.evidence}" for side in dice))


def _career_json(career: Career) -> dict[str, object]:
    from rollhold.records.stats import mean_cost

    return {
        **vars(career),
        "against": {name: asdict(results) for name, results in career.against.items()},
        "mean_cost": mean_cost(career.skill) if career.skill else None,
        "skill": [{"id": id_, "decisions": n, "cost": cost} for id_, n, cost in career.skill],
    }


def _plot_skill(careers: list[Career], path: Path) -> None:
    if not careers:
        raise RollholdError("There is no skill to draw yet: play a game without hints first.")
    from rollhold.charts.figures import save
    from rollhold.charts.skill_graph import skill_sheet

    save(skill_sheet(careers), path)


@click.command(epilog=options.examples("export", "export 7 > game.txt"))
@click.argument("number", metavar="[ID]", type=int, required=False)
def export(number: int | None) -> None:
    """Print a game as a record, by default the latest."""
    from rollhold.records.writing import write_record

    # Always UTF-8: a record must keep its names, whatever the terminal can show.
    click.echo(write_record(Store(complain).load(number).game).encode(), nl=False)


@click.command("import", epilog=options.examples("import game.txt", "import club/*.txt"))
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=Path)
def import_(files: tuple[Path, ...]) -> int:
    """Add records to your history."""
    from rollhold.coach.skill import grade_if_quick
    from rollhold.records.reading import open_record

    store, status = Store(complain), 0
    for path in files:
        try:
            game = open_record(path)
        except RollholdError as error:
            complain(str(error))
            status = 2
        else:
            say(f"{path}: {store.add_record(game).describe(game)}")
            grade_if_quick(store, game)
    return status


COMMANDS = [history, stats, export, import_]
