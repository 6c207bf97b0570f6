"""The commands for stored games: `history`, `stats`, `export` and `import`."""

import shlex
import sys
from dataclasses import asdict
from pathlib import Path

import click

from rollhold.app.baselines import Baselines, rule_line
from rollhold.app.fairness import FAIRNESS_HEADER
from rollhold.app.history import (
    LIST_HEADER,
    MARK_NOTE,
    describe,
    entry_fields,
    export_list,
    export_record,
    import_files,
    list_row,
    merge_question,
    rename,
)
from rollhold.app.statistics import Career, career_baselines, gather_statistics, mean_cost
from rollhold.errors import RollholdError
from rollhold.games import count
from rollhold.play.names import shorten
from rollhold.records.writing import write_record
from rollhold.storage.rows import Entry
from rollhold.storage.store import Store
from rollhold.ui import charts
from rollhold.ui.cli import options
from rollhold.ui.cli.failures import complain
from rollhold.ui.terminal.output import print_columns, print_json, progress_bar, say

NO_GAMES = "No games yet. `rollhold play pig` starts one."
LATEST = 20


@click.command(epilog=options.examples("history", "history --csv games.csv", "history --delete 7"))
@click.option("--all", "every", is_flag=True, help=f"List every game, not just the last {LATEST}.")
@click.option("--delete", type=int, metavar="ID", help="Delete a game, after asking.")
@click.option(
    "--rename", "names", nargs=2, metavar="OLD NEW", help="Rename a player, or merge two."
)
@click.option("--where", is_flag=True, help="Print where the games are kept.")
@options.csv_options("Write every game.")
@options.json_option
def history(
    every: bool,
    delete: int | None,
    names: tuple[str, str] | None,
    where: bool,
    csv: Path | None,
    excel: bool,
    as_json: bool,
) -> None:
    """List your games, the latest first."""
    store = Store(complain)
    if where:
        print(store.path)
        return
    if delete is not None:
        _delete(store, store.entry(delete))
    if names:
        question = merge_question(store, *names)
        agreed = question is None or _agrees(question)
        print(rename(store, *names) if agreed else "Kept apart.", file=sys.stderr)
    if (names or delete is not None) and not (csv or as_json):
        return
    entries = store.entries(-1 if every or csv or as_json else LATEST)
    if as_json:
        print_json({"games": list(map(entry_fields, entries))})
    if csv:
        export_list(entries, csv, excel)
    if not as_json:
        _print_list(entries, store.count(), csv)


def _print_list(entries: list[Entry], total: int, csv: Path | None) -> None:
    """Print the table of games or, if they went to a CSV file, say so."""
    if csv:
        say(f"Wrote {count(len(entries), 'game')} to {csv}.")
    elif not entries:
        say(NO_GAMES)
    else:
        print_columns(LIST_HEADER, list(map(list_row, entries)), "><<<><")
        if any(entry.marks for entry in entries):
            say(MARK_NOTE)
        if total > len(entries) == LATEST:
            say(f"And {total - LATEST:,} more: --all lists them.")


def _agrees(question: str) -> bool:
    """Ask a yes-or-no question on standard error. The end of input means no."""
    try:
        return click.confirm(question, err=True)
    except click.Abort as abort:
        if isinstance(abort.__context__, KeyboardInterrupt):
            raise abort.__context__ from None
        return False


def _delete(store: Store, entry: Entry) -> None:
    if _agrees(f"Delete game {entry.number} ({describe(entry)}) for good?"):
        store.delete(entry.number)
        print("Deleted.", file=sys.stderr)
    else:
        print("Kept.", file=sys.stderr)


@click.command(epilog=options.examples("stats", "stats --plot skill.png"))
@options.file_option("--plot", "Draw strength over time: PNG, SVG or PDF.")
@options.json_option
def stats(plot: Path | None, as_json: bool) -> None:
    """Your strength, habits and results, and whether the dice were fair."""
    store = Store(complain)
    with progress_bar() as progress:
        games, marked, players, dice, notes = gather_statistics(store, progress)
        baselines = [
            career_baselines(store, each, progress) if plot or not as_json else None
            for each in players
        ]
    if plot:
        _plot_skill([pair for pair in zip(players, baselines, strict=True) if pair[0].skill], plot)
    if as_json:
        print_json(
            {
                "games": games,
                "marked": marked,
                "players": list(map(_career_json, players)),
                "fairness": [side._asdict() for side in dice],
            }
        )
        return
    say("\n".join([f"{count(games, 'game')} stored." if games else NO_GAMES, *notes]))
    for career, own in zip(players, baselines, strict=True):
        if career.is_person:
            _print_career(career, own)
    if dice:
        say("\nAre the dice fair?", "bold")
        print_columns(FAIRNESS_HEADER, [side.cells() for side in dice], "<>>>>>>>")
        say("\n".join(f"{side.label}: {side.verdict}. {side.evidence}" for side in dice))


def _print_career(career: Career, baselines: Baselines | None) -> None:
    """Print one player's strength, habits and results at one game."""
    say(f"\n{career.name} at {career.game.title()}", "bold")
    lines = []
    if assessment := career.assessment:
        lines += assessment.lines(f"{shorten(career.name)}'s")
        if baselines:
            lines.append(baselines.line)
        lines += assessment.habit_lines()
        if assessment.habits and baselines:
            drill = shlex.join(["rollhold", "practice", career.game, "--name", career.name])
            lines += [rule_line(baselines.rule_of_thumb), f"To drill it: {drill}"]
    lines += filter(None, [career.practice_line(), *career.results()])
    say("\n".join(lines) or "No finished turns yet.")


def _career_json(career: Career) -> dict[str, object]:
    assessment = career.assessment
    return {
        "name": career.name,
        "game": career.game,
        "against": {name: asdict(results) for name, results in career.outright.items()},
        "standings": {name: asdict(results) for name, results in career.against.items()},
        "streak": career.streak,
        "longest_streak": career.longest_streak,
        "best_turn": career.best_turn,
        "mean_cost": mean_cost(career.skill) if career.skill else None,
        "skill": [{"id": id_, "decisions": n, "cost": cost} for id_, n, cost in career.skill],
        "strength": assessment.strength.chance if assessment else None,
        "habits": [{"name": h.name, "cost": h.cost} for h in assessment.habits]
        if assessment
        else [],
        "cured": [habit.name for habit in assessment.cured] if assessment else [],
        "practice": {"asked": len(career.practice), "right": sum(career.practice)},
    }


def _plot_skill(careers: list[tuple[Career, Baselines | None]], path: Path) -> None:
    if not careers:
        raise RollholdError("There is no skill to draw yet: play a game without hints first.")

    charts.save(charts.skill_sheet(careers), path)


@click.command(epilog=options.examples("export", "export 7 --output game.txt"))
@click.argument("number", metavar="[ID]", type=int, required=False)
@options.file_option("--output", "Write the record to a file.")
def export(number: int | None, output: Path | None) -> None:
    """Print a game as a record, by default the latest."""
    game = Store(complain).load(number).game
    if output:
        export_record(game, output)
    else:  # always UTF-8: a record must keep its names, whatever the terminal can show
        click.echo(write_record(game).encode(), nl=False)


@click.command(
    "import",
    epilog=options.examples("import game.txt", "import club/*.txt", "import damaged-*.sqlite3"),
)
@click.argument("files", metavar="FILE...", nargs=-1, required=True, callback=options.expand)
def import_(files: list[str]) -> int:
    """Add records to your history, or the missing games of a damaged store or a backup."""
    status = 0
    for outcome in import_files(Store(complain), map(Path, files)):
        if isinstance(outcome, RollholdError):
            complain(str(outcome))
            status = 2
        else:
            say(outcome)
    return status
