"""A game as a graph: player 1's chance of winning or, at a larger table, the scores."""

from math import ceil
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from rollhold.coach.review import Review
from rollhold.games import words_for
from rollhold.play.names import default_name
from rollhold.ui.charts.figures import (
    DEFAULT_FONT,
    add_legend,
    drawable_name,
    new_figure,
    style_axes,
    whole_number_ticks,
)
from rollhold.ui.colours import LIGHT, Colours

STRETCHES = 400  # about how many points along a line a picture can show
MAX_ERRORS = 100
SHAPES = "o^sDvp"  # as on the players' cards


def _worth_drawing(chances: list[float]) -> list[int]:
    """Choose which moves to plot: all of them, or in a very long game just the peaks and dips."""
    size, moves = ceil(len(chances) / STRETCHES), range(len(chances))
    stretches = [moves[start : start + size] for start in moves[::size]]
    ends = {end(each, key=chances.__getitem__) for each in stretches for end in (min, max)}
    return sorted(ends | {0, moves[-1]})


def draw_review(figure: Figure, colours: Colours, review: Review) -> None:
    (_draw_chances if review.is_for_two else _draw_scores)(figure.add_subplot(), colours, review)


def _draw_scores(axes: Axes, colours: Colours, review: Review) -> None:
    """Draw each player's score through the game."""
    ends = [(move, s.after.scores) for move, s in enumerate(review.steps, start=1) if s.ends_turn]
    moves, scores = zip((0, review.game.scores), *ends[:: 1 + len(ends) // STRETCHES], strict=True)
    names, fonts = [], [DEFAULT_FONT]
    for player, (own, marker) in enumerate(zip(zip(*scores, strict=True), SHAPES, strict=False)):
        name, font = drawable_name(review.game.names[player], default_name(player))
        fonts += font.get("fontfamily", [])
        look: dict[str, Any] = {
            "color": colours.players[player],
            "markevery": 1 + len(moves) // 15,
        }
        axes.plot(moves, own, marker=marker, markersize=5, drawstyle="steps-post", **look)
        names.append(name)
    legend = axes.legend(
        list(axes.lines),
        names,
        loc="lower center",
        bbox_to_anchor=(0.5, 1),
        ncols=3,
        frameon=False,
        borderaxespad=0,
    )
    for text in legend.get_texts():
        text.set(color=colours.text, parse_math=False, fontfamily=list(dict.fromkeys(fonts)))
    axes.axhline(review.game.rules.target, color=colours.muted, linewidth=1, linestyle="--")
    last = max(1, len(review.steps))
    axes.set_xlim(-0.02 * last, 1.02 * last)
    whole_number_ticks(axes.xaxis)
    style_axes(axes, colours, "Move", "Score")


def _draw_chances(axes: Axes, colours: Colours, review: Review) -> None:
    """Draw player 1's chance through the game, with the errors and turning points marked."""
    every_chance = review.chances
    moves = _worth_drawing(every_chance)
    chances = [every_chance[move] for move in moves]
    for player, height in ((0, 0.97), (1, 0.03)):
        colour = colours.players[player]
        ahead = [(chance >= 0.5) == (player == 0) for chance in chances]
        axes.fill_between(moves, chances, 0.5, ahead, True, color=colour, alpha=0.22, linewidth=0)
        name, font = drawable_name(review.game.names[player], default_name(player))
        place: dict[str, Any] = {"transform": axes.transAxes, "va": "bottom" if player else "top"}
        axes.text(0.012, height, f"{name} ahead", color=colour, clip_on=True, **place, **font)
    axes.axhline(0.5, color=colours.line, linewidth=1)
    axes.plot(moves, chances, color=colours.text, linewidth=1.6)

    costliest = sorted(review.numbered_decisions, key=lambda each: -each[1].cost)[:MAX_ERRORS]
    errors = [move for move, decision in costliest if decision.label]
    for marked, marker, size, label, ink in (
        (review.turning_points, "o", 12, "Turning point", colours.accent),
        (errors, "x", 8, "Error", colours.blunder),
    ):
        if marked:
            look: dict[str, Any] = {"markersize": size, "markeredgewidth": 1.8, "fillstyle": "none"}
            heights = [every_chance[move] for move in marked]
            axes.plot(marked, heights, marker, color=ink, label=label, **look)
    if errors or review.turning_points:
        add_legend(axes, colours)

    last = max(1, moves[-1])
    axes.set(xlim=(-0.02 * last, 1.02 * last), ylim=(-0.06, 1.06), yticks=[0, 0.5, 1])
    whole_number_ticks(axes.xaxis)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    style_axes(axes, colours, "Move", "")
    name, font = drawable_name(review.game.names[0], default_name(0))
    axes.set_ylabel(f"{name}'s chance", **font)


def review_sheet(review: Review) -> Figure:
    """Make the graph as a figure with a title, to save as a file."""
    figure = new_figure(9, 4.5)
    shown = "the chance of winning" if review.is_for_two else "the scores"
    title = f"{words_for(review.game.rules).full_title}: {shown}"
    figure.suptitle(title, size=14, weight="bold")
    draw_review(figure, LIGHT, review)
    return figure
