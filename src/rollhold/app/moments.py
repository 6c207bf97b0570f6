"""One move of a review, as a position on the table."""

from typing import NamedTuple

from rollhold.app.view import ButtonView, DieView, SeatView, dice_in, dice_of
from rollhold.coach.decisions import Decision
from rollhold.coach.review import Review
from rollhold.games import Action, Rules, State, percent, words_for
from rollhold.play.game import Game
from rollhold.play.names import shorten

_HELPED = " (* This move was made with the coach's help.)"


class Option(NamedTuple):
    """A move that the player could have made."""

    label: str
    is_best: bool
    was_played: bool


class Moment(NamedTuple):
    """A decision as the player faced it. Any other move is shown once it has been made."""

    seats: list[SeatView]
    dice: list[DieView]
    caption: str
    options: list[Option]
    said: str  # what happened
    judgement: str  # how good a move it was, and why
    height: float  # where the cursor goes on the graph
    may_try_again: bool


def moment_of(reviewed: Review, move: int) -> Moment:
    """Describe a move, counted from 1. Move 0 is the start."""
    game, rules, words = reviewed.game, reviewed.game.rules, words_for(reviewed.game.rules)
    if not move:
        seats, dice = _seats(game, game.start, game.first), dice_in(rules, game.start)
        said = f"The start of {words.full_title}."
        return Moment(seats, dice, "", [], said, "", _height(reviewed, 0), False)

    step, at = reviewed.steps[move - 1], move - reviewed.earlier
    said = reviewed.happened(move)
    if reviewed.finalists and at >= 0:
        name = shorten(game.names[reviewed.finalists[0]], 12)
        said += f" {name}'s chance became {percent(reviewed.chances[at], 0)}"
        said += ": a turning point." if move in reviewed.turning_points else "."
    height = _height(reviewed, move)
    decision = reviewed.judged[at - 1].decision if at > 0 else None
    if decision is None:
        seats, dice = _seats(game, step.after, step.player), dice_of(rules, step)
        caption = "" if step.ends_turn else f"{words.points}: {step.after.points}"
        return Moment(seats, dice, caption, [], said, "", height, False)
    return Moment(
        _seats(game, step.before, step.player),
        dice_in(rules, step.before, step.move.pair or rules.first_pair(step.before)),
        f"{words.points}: {decision.position.points}",
        _options(rules, step.before, decision),
        said,
        f"{decision.judgement(rules)} {decision.reason(rules)}{_HELPED if decision.helped else ''}",
        height,
        bool(decision.position.dice_left),
    )


def _seats(game: Game, state: State, player: int) -> list[SeatView]:
    """Describe the cards, with one player's lit."""
    no_button = ButtonView("")
    points = {state.player: state.points if state.faces and state.winner is None else 0}
    return [
        SeatView(
            s.name, s.computer, score, points.get(at, 0), "", at == player, no_button, no_button
        )
        for at, (s, score) in enumerate(zip(game.seats, state.scores, strict=True))
    ]


def _options(rules: Rules, state: State, decision: Decision) -> list[Option]:
    words, played = words_for(rules), None if decision.left_pair else decision.played
    labels = {Action.ROLL: "Roll"} if state.has_choice else {}
    labels[Action.STOP] = f"{words.stop.title()} +{decision.position.points}"
    options = [Option(label, a is decision.best, a is played) for a, label in labels.items()]
    left = Option(f"{words.stop.title()} +{rules.stop_points(state, ())}", False, True)
    return [*options, left] if decision.left_pair else options


def _height(reviewed: Review, move: int) -> float:
    """Return the graph's value at a move: a chance or, at a larger table, the mover's score."""
    if reviewed.is_for_two:
        return reviewed.chances[move]
    step = reviewed.steps[move - 1] if move else None
    return step.after.scores[step.player] if step else reviewed.game.scores[reviewed.game.first]
