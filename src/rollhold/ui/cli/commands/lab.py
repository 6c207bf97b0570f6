"""The lab's commands: `solve`, `match` and `simulate`."""

from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

import click

from rollhold import lab, solver
from rollhold.errors import RollholdError
from rollhold.games import Rules, count, percent, words_for
from rollhold.games.turn_graph import NO_CHOICE, turn_graph
from rollhold.grading.bots import BotGrader, entrants_in
from rollhold.grading.downloads.files import ARCHIVE
from rollhold.grading.downloads.submissions import Layout
from rollhold.lab.leaks import LEAK_HEADER, Leak
from rollhold.lab.matches import Pairing, Rank
from rollhold.lab.rule_of_thumb import rule_of_thumb
from rollhold.lab.tournament import tournament
from rollhold.players import BEST_RESPONSE, LEVELS, PlayerChoice
from rollhold.progress import Progress
from rollhold.solver.solution import Solution
from rollhold.system.files import write_csv
from rollhold.ui import charts
from rollhold.ui.cli import options
from rollhold.ui.cli.failures import complain
from rollhold.ui.terminal.output import print_columns, print_json, progress_bar, say

MAX_PAIRINGS_SHOWN = 10


@click.command(epilog=options.examples("solve pig --plot map.png", "solve sevens --csv sevens.csv"))
@options.with_rules
@options.csv_options("Write every position's chances.")
@options.file_option("--plot", "Draw where to roll and where to stop: PNG, SVG or PDF.")
@options.json_option
def solve(rules: Rules, csv: Path | None, excel: bool, plot: Path | None, as_json: bool) -> None:
    """Work out perfect play, and a rule of thumb."""
    if plot and not turn_graph(rules).choices:
        raise RollholdError(f"{NO_CHOICE} There is no map to draw.")

    with progress_bar() as progress:
        solution = solver.solve(rules, progress)
        if csv:
            header = ["mine", "theirs", "points", "dice_left", "roll", "stop", "best"]
            write_csv(csv, header, _every_position(solution, progress), excel)
        if plot:
            progress("Drawing", 0)

            charts.save(charts.map_sheet(solution), plot)
        thumb = None if as_json else rule_of_thumb(solution, progress)
    if thumb is None:
        print_json({"first_player": solution.first_player})
        return
    say(words_for(rules).full_title, "bold")
    say(f"With perfect play on both sides, the first player wins {solution.first_player:.4%}.")
    say(f"\nRule of thumb: {thumb.words}")
    say(
        f"Against perfect play, taking turns to start, it wins {thumb.chance:.2%} where perfect "
        f"wins 50%: it costs {max(0.0, 50 - 100 * thumb.chance):.2f} games in 100."
    )
    for path in filter(None, (csv, plot)):
        say(f"Wrote {path}.")


def _every_position(solution: Solution, progress: Progress) -> Iterator[tuple[object, ...]]:
    """Yield a CSV row for every position: first the starts of turns, and then the choices."""
    rules, choices = solution.rules, solution.graph.choices
    for mine in range(rules.target):
        for theirs in range(rules.target):
            yield mine, theirs, 0, rules.dice, solution.odds(mine, theirs).roll, None, "roll"
    for choice, (points, dice_left, *_) in enumerate(choices):
        progress("Writing the positions", choice / len(choices))
        arrays = (each.tolist() for each in (*solution.chances_at(choice), solution.rolls(choice)))
        for mine, rows in enumerate(zip(*arrays, strict=True)):
            for theirs, (roll, stop, rolls) in enumerate(zip(*rows, strict=True)):
                yield mine, theirs, points, dice_left, roll, stop, "roll" if rolls else "stop"


@click.command(
    help="Exact chances between players, going first and second.\n\n"
    f"{options.PLAYERS_HELP} It may also be best-response: whatever beats each opponent most "
    "often. A zip or a folder stands for a class's bots. Three or more players are ranked.",
    epilog=options.examples(
        "match pig perfect classic", "match pig bots/*.py perfect --csv grades.csv"
    ),
)
@options.with_rules
@click.argument("players", metavar="PLAYER PLAYER...", nargs=-1, callback=options.expand)
@options.csv_options("Write the ranking.")
@options.layout_option
@options.json_option
def match(
    rules: Rules,
    players: list[str],
    csv: Path | None,
    excel: bool,
    layout: Layout | None,
    as_json: bool,
) -> int:
    with ExitStack() as cleanup, progress_bar() as progress:
        field = _with_classes(rules, players, layout, cleanup)
        pairings, standings, broken, weak_spots = tournament(rules, field, progress)
    for _, fault in broken:
        complain(str(fault))
    if as_json:
        print_json(
            {
                "pairings": [pairing._asdict() for pairing in pairings],
                "ranking": [standing._asdict() for standing in standings],
                "broken": [{"player": name, "fault": str(fault)} for name, fault in broken],
                "leaks": {name: list(map(_leak_json, own)) for name, own in weak_spots.items()},
            }
        )
    else:
        for name, own in weak_spots.items():
            _print_leaks(rules, name, own)
        _print_match(rules, pairings, standings if len(field) > 2 else [])
        if broken:
            say(f"Not ranked: {', '.join(name for name, _ in broken)}")
    if csv:  # last, so that the ranking has been shown if this fails
        rows = [(*row, None) for row in standings] + [(None, n, None, str(f)) for n, f in broken]
        write_csv(csv, ["rank", "player", "mean", "fault"], rows, excel)
    return 1 if broken else 0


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


def _print_leaks(rules: Rules, name: str, leaks: list[Leak]) -> None:
    if not leaks:
        say(f"{name} gives nothing away against perfect play.\n", "bold")
        return
    say(f"Where {name} loses most against perfect play", "bold")
    print_columns(LEAK_HEADER, [leak.cells(rules) for leak in leaks], ">>>><>>")
    say()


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


@click.command(
    help=f"Play many games with random dice, taking turns to start.\n\n{options.PLAYERS_HELP}",
    epilog=options.examples("simulate pig perfect classic --games 100000 --seed 1"),
)
@options.with_rules
@click.argument("players", metavar="PLAYER PLAYER", nargs=2, callback=options.expand)
@click.option("--games", type=int, required=True, metavar="N", help="Up to 1,000,000,000.")
@options.seed_option
@options.json_option
def simulate(
    rules: Rules, players: tuple[str, str], games: int, seed: int | None, as_json: bool
) -> None:

    with progress_bar() as progress:
        result = lab.simulate(rules, *players, games=games, seed=seed, progress=progress)
    if as_json:
        print_json(result._asdict())
        return
    say(f"{words_for(rules).full_title}: {count(games, 'game')}", "bold")
    for player, wins in zip(players, result.wins, strict=True):
        say(f"{player} won {wins:,} ({wins / games:.3%}).")
    low, high = result.interval
    exact = "With a memory or luck in a player's choices, there is no exact chance."
    if result.exact is not None:
        exact = f"The exact chance is {result.exact:.3%}."
    say(f"{players[0]}: 95% interval {low:.3%} to {high:.3%}. {exact}")
