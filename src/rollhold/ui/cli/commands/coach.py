"""The coach's commands: `odds`, `review` and `practice`."""

from pathlib import Path

import click

from rollhold.app.practice import Learner, Practice, drills_for, learners_at
from rollhold.app.reviews import decision_rows, review_game
from rollhold.app.setup import default_game
from rollhold.app.view import turn_view
from rollhold.coach.hints import explain
from rollhold.coach.review import Review
from rollhold.coach.verdict import luck_and_errors, verdict
from rollhold.errors import RollholdError
from rollhold.games import Position, Rules, listed, percent, rules_for, words_for
from rollhold.games.turn_graph import turn_graph
from rollhold.play.names import new_name, shorten
from rollhold.records.reading import open_record
from rollhold.solver import solve
from rollhold.storage.store import Store
from rollhold.ui import charts
from rollhold.ui.cli import options
from rollhold.ui.cli.failures import complain
from rollhold.ui.terminal.output import print_columns, print_hint, print_json, progress_bar, say
from rollhold.ui.terminal.practice import practise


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

    with progress_bar() as progress:
        solution = solve(rules, progress)
    chances, hint = solution.odds_at(position), explain(solution, position)
    if as_json:
        found = {
            "best": chances.best,
            "reason": hint.reason,
            "threshold": solution.threshold(position),
        }
        print_json(chances._asdict() | found)
    else:
        print_hint(*hint)


@click.command(epilog=options.examples("review", "review 7 --plot game.png", "review game.txt"))
@click.argument("which", metavar="[ID or FILE]", required=False, callback=options.expand_one)
@options.file_option("--plot", "Draw the game's graph: PNG, SVG or PDF.")
@options.json_option
def review(which: str | None, plot: Path | None, as_json: bool) -> None:
    """Tell luck from skill in one game, by default the latest."""

    store = None
    if which is None or (which.isdecimal() and len(which) < 20):
        store = Store(complain)
        game = store.load(int(which) if which else None).game
    else:
        game = open_record(Path(which))

    with progress_bar() as progress:
        reviewed = review_game(store, game, progress)
    if plot:
        charts.save(charts.review_sheet(reviewed), plot)
    if as_json:
        print_json(_review_json(reviewed))
    else:
        _print_review(reviewed)


def _review_json(reviewed: Review) -> dict[str, object]:
    """Return a review in the JSON form that docs/reference.md describes."""
    names = reviewed.game.names
    return {
        "start": reviewed.start if reviewed.is_for_two else None,
        "end": reviewed.end if reviewed.is_for_two else None,
        "players": [
            {
                "name": name,
                "luck": reviewed.luck(player) if player in reviewed.finalists else None,
                "errors": reviewed.errors(player) if player in reviewed.finalists else None,
            }
            for player, name in enumerate(names)
        ],
        "decisions": [
            {
                "player": names[decision.player],
                "mine": decision.position.mine,
                "theirs": decision.position.theirs,
                "points": decision.position.points,
                "dice_left": decision.position.dice_left,
                "played": "stop-without-pair" if decision.left_pair else decision.played,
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

    game = reviewed.game
    players = " against ".join(game.names) if reviewed.is_for_two else listed(game.names)
    say(f"{words_for(game.rules).full_title}: {players}", "bold")
    if not reviewed.is_for_two:
        print_columns(
            ["Player", "Turn", "Score"],
            [turn_view(game, step) for step in reviewed.steps if step.ends_turn],
            "<>>",
        )
    if reviewed.finalists:
        _print_exact_part(reviewed)
    say(f"\n{verdict(reviewed)}", "bold")


def _print_exact_part(reviewed: Review) -> None:
    """Print the decisions, turning points and totals, which need just two players left."""
    name, chances = reviewed.game.names[reviewed.finalists[0]], reviewed.chances
    if not reviewed.is_for_two:
        say("\nOnce two were left", "bold")
    if rows := [row._replace(player=shorten(row.player, 12)) for row in decision_rows(reviewed)]:
        header = ["Move", "Player", "Scores", "Played", "Best", "Cost", "Verdict"]
        print_columns(header, rows, "><><<><")
        say("Costs are in wins out of 100.")
    if any(decision.helped for decision in reviewed.decisions):
        say("* with the coach's help")
    if reviewed.turning_points:
        say(f"\nTurning points, with {name}'s chance", "bold")
    for move in reviewed.turning_points:
        at = move - reviewed.earlier
        swing = f"{percent(chances[at - 1], 0)} to {percent(chances[at], 0)}"
        say(f"Move {move}, {swing}. {reviewed.happened(move)}")
    say(f"\n{name}'s chance went from {percent(reviewed.start)} to {percent(reviewed.end)}.")
    say("\n".join(luck_and_errors(reviewed)))


@click.command(epilog=options.examples("practice", "practice sevens --mixed"))
@click.argument("game", required=False)
@click.option("--name", help="Whose habit and progress. By default, the latest player's.")
@click.option("--mixed", is_flag=True, help="Any positions, and not just your habit's.")
def practice(game: str | None, name: str | None, mixed: bool) -> None:
    """Ten puzzles in the terminal, by default of the game that you last played."""
    store = Store(complain)
    setup = default_game(store, rules_for(game).name if game else None)
    learner = Learner(setup.rules, new_name(name)) if name else learners_at(setup)[0]
    with progress_bar() as progress:
        drills = [] if mixed else drills_for(store, learner, progress)
        habit, rules = drills[0] if drills else (None, setup.rules)
        learner = learner._replace(rules=rules)
        puzzles = Practice(store, learner, habit, progress)
    topic = f'both sides of the line, for the habit "{habit.name}"' if habit else "a mixed set"
    say(f"{words_for(learner.rules).full_title}: {topic}.", "bold")
    if not learner.name:
        say("Several people played last. Add --name to drill your habit and keep your progress.")
    practise(puzzles)
