"""The coach's commands: `odds` and `review`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from rollhold.cli import options
from rollhold.cli.output import complain, print_hint, print_json, print_table, progress_bar, say
from rollhold.errors import RollholdError
from rollhold.games import words_for
from rollhold.games.rules import Position, Rules
from rollhold.games.turn import turn_graph
from rollhold.games.words import percent
from rollhold.records.store import Store

if TYPE_CHECKING:
    from rollhold.coach.review import Review


@click.command(
    epilog=options.examples(
        "odds pig --mine 50 --theirs 50 --points 15",
        "odds sevens --mine 70 --theirs 70 --points 6 --dice-left 2",
    )
)
@options.with_rules
@click.option("--mine", type=int, required=True, metavar="N", help="Your score.")
@click.option("--theirs", type=int, required=True, metavar="N", help="Your opponent's score.")
@click.option("--points", type=int, metavar="N", help="What stopping now would add.")
@click.option("--dice-left", type=int, metavar="N", help="For Sevens, with --points: 4 or 2.")
@options.json_option
def odds(
    rules: Rules, mine: int, theirs: int, points: int | None, dice_left: int | None, as_json: bool
) -> None:
    """The chance of winning by rolling and by stopping, and why.

    Without --points, the position is the start of a turn.
    """
    graph = turn_graph(rules)
    if len(graph.dice_counts) > 1 and (points is None) != (dice_left is None):
        raise RollholdError(
            f"{rules.name.title()} needs both --points and --dice-left, or neither."
        )
    dice_left = rules.dice if dice_left is None else dice_left
    position = Position(mine, theirs, points or 0, dice_left, rules.target)
    graph.choice_at(position)  # refuse an impossible position before solving

    from rollhold.coach.hints import explain
    from rollhold.solver.solution import solve

    with progress_bar() as progress:
        solution = solve(rules, progress)
    chances, hint = solution.odds_at(position), explain(solution, position)
    if as_json:
        print_json({**chances._asdict(), "best": chances.best, "reason": hint.reason})
    else:
        print_hint(*hint)


@click.command(epilog=options.examples("review", "review 7 --plot game.png", "review game.txt"))
@click.argument("which", metavar="[ID or FILE]", required=False)
@options.file_option("--plot", "Draw the game's graph: PNG, SVG or PDF.")
@options.json_option
def review(which: str | None, plot: Path | None, as_json: bool) -> None:
    """Tell luck from skill in one game, by default the latest."""
    from rollhold.records.reading import open_record

    store = None
    if which is None or (which.isdecimal() and len(which) < 20):
        store = Store(complain)
        game = store.load(int(which) if which else None).game
    else:
        game = open_record(Path(which))

    from rollhold.coach.review import review as review_game
    from rollhold.coach.skill import keep_grades
    from rollhold.solver.solution import solve

    with progress_bar() as progress:
        reviewed = review_game(solve(game.rules, progress), game)
    if store:
        keep_grades(store, [reviewed])
    if plot:
        from rollhold.charts.figures import save
        from rollhold.charts.review_graph import review_sheet

        save(review_sheet(reviewed), plot)
    if as_json:
        print_json(_review_json(reviewed))
    else:
        _print_review(reviewed)


def _review_json(reviewed: Review) -> dict[str, object]:
    from rollhold.coach.verdict import verdict

    names = reviewed.game.names
    return {
        "start": reviewed.start,
        "end": reviewed.end,
        "players": [
            {"name": name, "luck": reviewed.luck(player), "errors": reviewed.errors(player)}
            for player, name in enumerate(names)
        ],
        "decisions": [
            {
                "player": names[decision.player],
                **{key: getattr(decision.position, key) for key in Position._fields[:4]},
                "played": decision.played,
                "best": decision.best,
                "cost": decision.cost,
                "label": decision.label,
                "helped": decision.helped,
            }
            for decision in reviewed.decisions
        ],
        "verdict": verdict(reviewed),
    }


def _print_review(reviewed: Review) -> None:
    from rollhold.coach.decisions import move_words
    from rollhold.coach.verdict import verdict
    from rollhold.narration import short

    rules, names, chances = reviewed.game.rules, reviewed.game.names, reviewed.chances
    say(f"{words_for(rules).full_title}: {names[0]} against {names[1]}", "bold")
    rows = [
        (
            move,
            short(names[d.player], 12),
            f"{d.position.mine}-{d.position.theirs}",
            d.position.points,
            move_words(rules, d.played) + ("*" if d.helped else ""),
            move_words(rules, d.best),
            f"{100 * d.cost:.1f}" if d.cost else "",
            d.label or "",
        )
        for move, d in reviewed.numbered_decisions
    ]
    if rows:
        header = ["Move", "Player", "Scores", "Points", "Played", "Best", "Cost", "Verdict"]
        print_table(header, rows, "><>><<><")
    if any(decision.helped for decision in reviewed.decisions):
        say("* with the coach's help")
    if reviewed.turning_points:
        say(f"\nTurning points, with {names[0]}'s chance", "bold")
    for move in reviewed.turning_points:
        swing = f"{percent(chances[move - 1], 0)} to {percent(chances[move], 0)}"
        say(f"Move {move}, {swing}. {reviewed.happened(move)}")
    say(f"\n{names[0]}'s chance went from {percent(reviewed.start)} to {percent(reviewed.end)}.")
    print_table(["Player", "Luck", "Errors"], reviewed.totals(), "<>>")
    say("Luck, errors and costs are in percentage points of the chance of winning.")
    say(f"\n{verdict(reviewed)}", "bold")


COMMANDS = [odds, review]
