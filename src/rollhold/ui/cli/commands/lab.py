"""The lab's commands `solve` and `simulate`."""

from collections.abc import Iterator
from pathlib import Path

import click

from rollhold import lab, solver
from rollhold.games import Rules, count, words_for
from rollhold.lab.recording import Recording
from rollhold.lab.rule_of_thumb import rule_of_thumb
from rollhold.lab.simulation import check_games
from rollhold.progress import Progress
from rollhold.solver.solution import Solution
from rollhold.system.files import write_csv
from rollhold.ui import charts
from rollhold.ui.cli import options
from rollhold.ui.terminal.output import print_json, progress_bar, say


@click.command(epilog=options.examples("solve pig --plot map.png", "solve sevens --csv sevens.csv"))
@options.with_rules
@options.csv_options("Write every position's chances.")
@options.file_option("--plot", "Draw where to roll and where to stop: PNG, SVG or PDF.")
@options.json_option
def solve(rules: Rules, csv: Path | None, excel: bool, plot: Path | None, as_json: bool) -> None:
    """Work out perfect play, and a rule of thumb."""
    options.check_map(rules, plot)
    with progress_bar() as progress:
        solution = solver.solve(rules, progress)
        if plot:
            progress("Drawing", 0)
            charts.save(charts.map_sheet(solution), plot)
        if csv:
            header = ["mine", "theirs", "points", "dice_left", "roll", "stop", "best"]
            write_csv(csv, header, _every_position(solution, progress), excel)
        thumb = None if as_json else rule_of_thumb(solution, progress)
    if thumb is None:
        print_json({"first_player": solution.first_player})
        return
    say(words_for(rules).full_title, "bold")
    say(f"With perfect play on both sides, the first player wins {solution.first_player:.4%}.")
    say(f"\nRule of thumb: {thumb.words}")
    say(
        f"Against perfect play, taking turns to start, it wins {thumb.chance:.2%} where perfect "
        f"wins 50%: it costs {max(0.0, 50 - 100 * thumb.chance):.1f} wins in 100."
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
    help=f"Play many games with random dice, taking turns to start.\n\n{options.PLAYERS_HELP}\n\n"
    f"{options.BOT_HELP}",
    epilog=options.examples("simulate pig perfect classic --games 100000 --seed 1"),
)
@options.with_rules
@click.argument("players", metavar="PLAYER PLAYER", nargs=2, callback=options.expand)
@click.option("--games", default=10_000, metavar="N", help="10,000 by default; up to a billion.")
@options.seed_option
@options.file_option("--plot", "Draw the win rate, and a turn's points: PNG, SVG or PDF.")
@options.json_option
def simulate(
    rules: Rules,
    players: tuple[str, str],
    games: int,
    seed: int | None,
    plot: Path | None,
    as_json: bool,
) -> None:
    # No turn adds much more than the target, so any that does can be counted as twice that.
    recording = (
        Recording(check_games(games), most_points=2 * max(rules.target, 50)) if plot else None
    )
    with progress_bar() as progress:
        result = lab.simulate(
            rules, *players, games=games, seed=seed, progress=progress, recording=recording
        )
    if plot and recording:
        names = [Path(player).name for player in players]
        charts.save(charts.simulation_sheet(rules, names, recording, result.exact), plot)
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
    if plot:
        say(f"Wrote {plot}.")
