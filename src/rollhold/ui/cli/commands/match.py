"""The `match` command: exact chances, a ranking, and advice for a bot's author."""

from contextlib import ExitStack
from pathlib import Path

import click

from rollhold import solver
from rollhold.errors import RollholdError
from rollhold.games import Rules, percent, words_for
from rollhold.games.turn_graph import turn_graph
from rollhold.grading.bots import BotGrader, entrants_in
from rollhold.grading.downloads.files import ARCHIVE
from rollhold.grading.downloads.submissions import Layout
from rollhold.lab.advice import advice_for, loss_line
from rollhold.lab.leaks import Leak, Losses
from rollhold.lab.matches import Entrant, Pairing, Rank
from rollhold.lab.tournament import tournament
from rollhold.players import BEST_RESPONSE, LEVELS, PlayerChoice
from rollhold.system.files import write_csv
from rollhold.ui import charts
from rollhold.ui.cli import options
from rollhold.ui.cli.failures import complain
from rollhold.ui.terminal.output import print_advice, print_columns, print_json, progress_bar, say

MAX_PAIRINGS_SHOWN = 10
MAX_BOTS_ADVISED = 3  # with more, each gets only its costliest habit


@click.command(
    help="Exact chances between players, going first and second.\n\n"
    f"{options.PLAYERS_HELP} It may also be best-response: whatever beats each opponent most "
    "often. A zip or a folder stands for a class's bots. Three or more players are ranked. "
    f"Each bot is told the habits by which it loses.\n\n{options.BOT_HELP}",
    epilog=options.examples(
        "match pig perfect classic", "match pig bots/*.py perfect --csv grades.csv"
    ),
)
@options.with_rules
@click.argument("players", metavar="PLAYER PLAYER...", nargs=-1, callback=options.expand)
@options.csv_options("Write the ranking.")
@options.file_option("--plot", "Draw the first bot's map over perfect play's: PNG, SVG or PDF.")
@options.layout_option
@options.json_option
def match(
    rules: Rules,
    players: list[str],
    csv: Path | None,
    excel: bool,
    plot: Path | None,
    layout: Layout | None,
    as_json: bool,
) -> int:
    options.check_map(rules, plot)
    with ExitStack() as cleanup, progress_bar() as progress:
        field = _with_classes(rules, players, layout, cleanup)
        pairings, standings, broken, losses, entrants = tournament(rules, field, progress)
    for _, fault in broken:
        complain(str(fault))
    if as_json:
        print_json(
            {
                "pairings": [pairing._asdict() for pairing in pairings],
                "ranking": [standing._asdict() for standing in standings],
                "broken": [{"player": name, "fault": str(fault)} for name, fault in broken],
                "leaks": {name: list(map(_leak_json, own.leaks)) for name, own in losses.items()},
                "habits": {name: _habits_json(own) for name, own in losses.items()},
            }
        )
    else:
        _print_match(rules, pairings, standings if len(field) > 2 else [])
        if broken:
            say(f"Not ranked: {', '.join(name for name, _ in broken)}")
        _print_habits(rules, losses)
    if csv:  # last, so that the ranking has been shown if this fails
        rows = [(*row, None) for row in standings] + [(None, n, None, str(f)) for n, f in broken]
        write_csv(csv, ["rank", "player", "mean", "fault"], rows, excel)
    if plot:
        name = _plot_rival(rules, entrants, plot)
        if not as_json:
            say(f"Wrote {plot}, with the map of {name}.")
    return 1 if broken else 0


def _plot_rival(rules: Rules, entrants: list[Entrant], plot: Path) -> str:
    """Draw the map of the first bot or, with none, of the first level. Return its name."""
    for entrant in sorted(
        entrants, key=lambda each: (not each.is_user_code, each.name == "perfect")
    ):
        if strategy := entrant.strategy(turn_graph(rules)):
            with progress_bar() as progress:
                solution = solver.solve(rules, progress)
            charts.save(charts.map_sheet(solution, (Path(entrant.name).name, strategy)), plot)
            return entrant.name
    raise RollholdError("There is no working player to draw.")


def _with_classes(
    rules: Rules, names: list[str], layout: Layout | None, cleanup: ExitStack
) -> list[PlayerChoice]:
    """List the players, replacing each zip or folder with the students' bots inside it."""
    field: list[PlayerChoice] = []
    grader = None
    for name in names:
        is_level = name.lower() in (*LEVELS, BEST_RESPONSE)
        if is_level or not (ARCHIVE.search(name) or Path(name).is_dir()):
            field.append(name)
            continue
        if grader is None:
            grader = cleanup.enter_context(BotGrader(rules))
            if grader.sandbox.warning:
                complain(grader.sandbox.warning)
        bots, strays = entrants_in(Path(name), grader, layout)
        field += bots
        for stray in strays:
            complain(f"{stray} belongs to nobody.")
    return field


def _leak_json(leak: Leak) -> dict[str, object]:
    return {**leak.position._asdict(), "best": leak.best, "cost": leak.cost, "met": leak.met}


def _habits_json(losses: Losses) -> list[dict[str, object]]:
    return [{"name": habit.name, "cost": habit.cost} for habit, _ in losses.habits]


def _print_habits(rules: Rules, each_bots: dict[str, Losses]) -> None:
    """Print what each bot loses, and by which habits."""
    for name, (habits, _) in each_bots.items():
        advice = advice_for(solver.solve(rules), habits)
        say(f"\n{loss_line(name, habits)}", "bold")
        if len(each_bots) <= MAX_BOTS_ADVISED:
            print_advice(advice)
        elif advice:
            say(f"Its worst habit costs {advice[0][0]}.")


def _print_match(rules: Rules, pairings: list[Pairing], standings: list[Rank]) -> None:
    """Print the pairings if there are few, and the ranking if there is one."""
    say(f"{words_for(rules).full_title}: exact chances of winning", "bold")
    if len(pairings) <= MAX_PAIRINGS_SHOWN:
        rows = [(a, b, *(percent(chance, 4) for chance in chances)) for a, b, *chances in pairings]
        print_columns(
            ["Player", "Against", "Going first", "Going second", "Overall"], rows, "<<>>>"
        )
    else:
        say(f"{len(pairings)} pairings were played, and --json lists them.")
    if standings:
        say()
        ranks = [(rank, player, percent(mean, 4)) for rank, player, mean in standings]
        print_columns(["Rank", "Player", "Mean against the rest"], ranks, "><>")
