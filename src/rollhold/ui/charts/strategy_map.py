"""Draws the map of where to roll and where to stop. It is readable without colour."""

from math import ceil
from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, PathPatch
from matplotlib.path import Path

from rollhold.games import Rules, words_for
from rollhold.games.turn_graph import TurnGraph
from rollhold.solver.arrays import Flags
from rollhold.solver.passes import Strategy
from rollhold.solver.solution import Solution
from rollhold.ui.charts.figures import drawable_name, new_figure, style_axes, whole_number_ticks
from rollhold.ui.colours import LIGHT, Colours

MIN_POINTS_SHOWN = 30
_LINE_LOOK: dict[str, Any] = {"color": LIGHT.players[1], "linewidth": 2.5}


class _Moves(NamedTuple):
    """Where a strategy rolls and where it stops, while the opponent has one particular score.

    Each array has a row for each number of points in the turn, and a column for each of the
    player's own scores. Both are false where those points would already end the game.
    """

    rolls: Flags
    stops: Flags
    low: int  # the fewest points that can occur

    @property
    def high(self) -> int:
        return len(self.rolls) - 1


def draw_map(
    figure: Figure, colours: Colours, solution: Solution, theirs: int, up_to: int = 0
) -> None:
    """Draw the map for one opponent's score, with a panel for each number of dice left.

    It goes at least `up_to` points high.
    """
    counts = solution.graph.dice_counts
    for axes, dice_left in zip(
        figure.subplots(1, len(counts), squeeze=False)[0], counts, strict=True
    ):
        moves = _moves(solution.graph, solution.strategy, theirs, dice_left)
        high = max(_top(solution.rules, moves), min(up_to, moves.high))
        _panel(axes, colours, solution.rules, moves, moves.low, high)
        if len(counts) > 1:
            axes.set_title(f"{dice_left} dice left", color=colours.text)


def map_sheet(solution: Solution, rival: tuple[str, Strategy] | None = None) -> Figure:
    """Make a page to print, with the map for several of the opponent's scores, all to one scale.

    A `rival` is a player's name and strategy. Its own line is drawn over the map.
    """
    words, counts, target = (
        words_for(solution.rules),
        solution.graph.dice_counts,
        solution.rules.target,
    )
    scores = sorted({target * tenths // 10 for tenths in (0, 3, 6, 9)})
    panels = [(theirs, dice_left) for theirs in scores for dice_left in counts]
    rows = ceil(len(panels) / 2)
    figure = new_figure(10, 1.2 + rows * (3.6 if rows < 3 else 2.8))
    figure.suptitle(f"{words.full_title}: roll again, or {words.stop}?", size=18, weight="bold")
    perfect = [_moves(solution.graph, solution.strategy, *panel) for panel in panels]
    rivals = [_moves(solution.graph, rival[1], *panel) for panel in panels] if rival else []
    low = min(each.low for each in perfect)
    high = max(_top(solution.rules, each) for each in perfect + rivals)
    for at, (theirs, dice_left) in enumerate(panels):
        axes = figure.add_subplot(rows, min(2, len(panels)), at + 1)
        _panel(axes, LIGHT, solution.rules, perfect[at], low, high)
        if rivals:
            axes.add_collection(LineCollection(_line_between(rivals[at]), **_LINE_LOOK))
        dice = f", and you have {dice_left} dice left" if len(counts) > 1 else ""
        axes.set_title(f"Your opponent has {theirs}{dice}")
    whose = ", as perfect play does" if rival else ""
    keys: list[Artist] = [
        Patch(label=f"Plain: roll again{whose}", **_roll_look(LIGHT)),
        Patch(label=f"Striped: {words.stop}{whose}", **_stop_look(LIGHT)),
    ]
    name, font = drawable_name(rival[0], "the bot", most=30) if rival else ("", {})
    if rival:
        keys.append(
            Line2D([], [], label=f"Line: where {name} starts to {words.stop}", **_LINE_LOOK)
        )
    legend = figure.legend(
        handles=keys,
        title="Find your score along the bottom, then go up to this turn's points.",
        loc="outside lower center",
        ncols=2 if not rival else 3,
        frameon=False,
        handleheight=1.6,
    )
    legend.get_texts()[-1].set(**font)
    return figure


def _roll_look(colours: Colours) -> dict[str, Any]:
    return {"facecolor": to_rgba(colours.accent, 0.22), "linewidth": 0}


def _stop_look(colours: Colours) -> dict[str, Any]:
    fill, stripes = to_rgba(colours.players[0], 0.3), colours.players[0]
    return {"facecolor": fill, "edgecolor": stripes, "hatch": "///", "linewidth": 0}


def _moves(graph: TurnGraph, strategy: Strategy, theirs: int, dice_left: int) -> _Moves:
    landings = {s.points: n for n, s in enumerate(graph.choices) if s.dice_left == dice_left}
    low, high = min(landings), max(landings)
    rolls, stops = np.zeros((2, high + 1, graph.rules.target), dtype=bool)
    for points in range(low, high + 1):
        # Points that cannot occur take the look of the row below, to keep the regions whole.
        choice = landings[max(p for p in landings if p <= points)]
        answers = strategy.rolls[choice, : graph.score_limit(points), theirs]
        rolls[points, : len(answers)], stops[points, : len(answers)] = answers, ~answers
    return _Moves(rolls, stops, low)


def _top(rules: Rules, moves: _Moves) -> int:
    """Return the most points that are worth drawing. Far above the line there is nothing to see."""
    line = int(moves.stops.argmax(axis=0).max())
    return (
        min(moves.high, max(MIN_POINTS_SHOWN, line + line // 4))
        if rules.target_wins
        else moves.high
    )


def _line_between(moves: _Moves) -> list[list[tuple[float, float]]]:
    """Return each edge between a cell in which a strategy rolls, and one in which it stops."""
    sign = moves.rolls.astype(int) - moves.stops
    above, beside = (
        np.argwhere(sign[1:] * sign[:-1] < 0),
        np.argwhere(sign[:, 1:] * sign[:, :-1] < 0),
    )
    level = [[(x - 0.5, y + 0.5), (x + 0.5, y + 0.5)] for y, x in above]
    return level + [[(x + 0.5, y - 0.5), (x + 0.5, y + 0.5)] for y, x in beside]


def _panel(axes: Axes, colours: Colours, rules: Rules, moves: _Moves, low: int, high: int) -> None:
    """Draw one panel: your score across, the turn's points up, and the best move as shading."""
    words, target = words_for(rules), rules.target
    rolls, stops = moves.rolls[: high + 1], moves.stops[: high + 1]
    axes.set_xlim(-0.5, target - 0.5)
    axes.set_ylim(low - 0.5, high + 0.5)
    box = {"boxstyle": "round,pad=0.3", "facecolor": colours.panel, "edgecolor": colours.line}
    won = ~(rolls | stops)
    won[: moves.low] = False
    for cells, look, word in (
        (rolls, _roll_look(colours), "ROLL"),
        (stops, _stop_look(colours), words.stop.upper()),
    ):
        if cells.any():
            axes.add_artist(PathPatch(_outline(cells), **look))
            label = axes.text(*_middle_of(cells, moves.low), word, ha="center", va="center")
            label.set(color=colours.text, weight="bold", size=12, bbox=box)
    if won.mean() > 0.05:
        axes.text(*_middle_of(won, moves.low), "You have won", ha="center", color=colours.muted)
    whole_number_ticks(axes.xaxis, axes.yaxis)
    axes.grid(color=colours.muted, alpha=0.25, linewidth=0.6)
    style_axes(axes, colours, "Your score", "Points this turn")


def _outline(cells: Flags) -> Path:
    """Turn a grid of cells into one shape, made of a box for each run along a row."""
    rows, edges = np.nonzero(np.diff(cells, axis=1, prepend=False, append=False))
    left, right, y = edges[::2] - 0.5, edges[1::2] - 0.5, rows[::2]
    corners = [(left, y - 0.5), (right, y - 0.5), (right, y + 0.5), (left, y + 0.5)]
    return Path.make_compound_path_from_polys(np.array(corners).transpose(2, 0, 1))


def _middle_of(cells: Flags, low: int) -> tuple[float, float]:
    """Find a place for a label well inside a region, by peeling its edges until little is left."""
    size = 60
    height, width = len(cells) - low, cells.shape[1]
    steps = (np.arange(size) + 0.5) / size
    core = cells[low + (steps * height).astype(int)][:, (steps * width).astype(int)]
    if not core.any():  # too thin to show at this scale
        y, x = np.argwhere(cells)[0]
        return float(x), float(y)
    while True:
        padded = np.pad(core, 1)
        inner = core & padded[:-2, 1:-1] & padded[2:, 1:-1] & padded[1:-1, :-2] & padded[1:-1, 2:]
        if not inner.any():
            places = np.argwhere(core)
            y, x = steps[places[len(places) // 2]].clip(0.07, 0.93)
            return float(x * width - 0.5), float(low + y * height - 0.5)
        core = inner
