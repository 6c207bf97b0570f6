"""Player 1's chance of winning through a game."""

from typing import Any

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from rollhold.coach.review import Review
from rollhold.games import words_for
from rollhold.play.names import usual_name
from rollhold.ui.charts.figures import add_key, as_typed, dress, new_figure
from rollhold.ui.colours import LIGHT, Colours

STRETCHES = 400  # about as many as a picture can tell apart
MOST_ERRORS = 100


def _worth_drawing(chances: list[float]) -> list[int]:
    """Every move of a usual game. In a very long one, the highest and lowest of each stretch."""
    size, moves = -(-len(chances) // STRETCHES), range(len(chances))
    stretches = [moves[start : start + size] for start in moves[::size]]
    ends = {end(each, key=chances.__getitem__) for each in stretches for end in (min, max)}
    return sorted(ends | {0, moves[-1]})


def draw_review(figure: Figure, colours: Colours, review: Review) -> None:
    axes = figure.add_subplot()
    every_chance = review.chances
    moves = _worth_drawing(every_chance)
    chances = [every_chance[move] for move in moves]
    for player, height in ((0, 0.97), (1, 0.03)):
        colour = colours.players[player]
        ahead = [(chance >= 0.5) == (player == 0) for chance in chances]
        axes.fill_between(moves, chances, 0.5, ahead, True, color=colour, alpha=0.22, linewidth=0)
        name, font = as_typed(review.game.names[player], usual_name(player))
        place: dict[str, Any] = {"transform": axes.transAxes, "va": "bottom" if player else "top"}
        axes.text(0.012, height, f"{name} ahead", color=colour, clip_on=True, **place, **font)
    axes.axhline(0.5, color=colours.line, linewidth=1)
    axes.plot(moves, chances, color=colours.text, linewidth=1.6)

    costliest = sorted(review.numbered_decisions, key=lambda each: -each[1].cost)[:MOST_ERRORS]
    errors = [move for move, decision in costliest if decision.label]
    for marked, marker, size, label in (
        (review.turning_points, "o", 12, "Turning point"),
        (errors, "x", 8, "Error"),
    ):
        if marked:
            look: dict[str, Any] = {"markersize": size, "markeredgewidth": 1.8, "fillstyle": "none"}
            heights = [every_chance[move] for move in marked]
            axes.plot(marked, heights, marker, color=colours.accent, label=label, **look)
    if errors or review.turning_points:
        add_key(axes, colours)

    last = max(1, moves[-1])
    axes.set(xlim=(-0.02 * last, 1.02 * last), ylim=(-0.06, 1.06), yticks=[0, 0.5, 1])
    axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    dress(axes, colours, "Move", "")
    name, font = as_typed(review.game.names[0], usual_name(0))
    axes.set_ylabel(f"{name}'s chance", **font)


def review_sheet(review: Review) -> Figure:
    figure = new_figure(9, 4.5)
    title = f"{words_for(review.game.rules).full_title}: the chance of winning"
    figure.suptitle(title, size=14, weight="bold")
    draw_review(figure, LIGHT, review)
    return figure
