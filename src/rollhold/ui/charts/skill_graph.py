"""A player's strength over time, beside the computer's levels."""

from math import inf
from statistics import fmean
from typing import Any

from matplotlib.figure import Figure

from rollhold.app.baselines import Baselines
from rollhold.app.statistics import Career
from rollhold.coach.strength import RECENT, Strength
from rollhold.ui.charts.figures import (
    add_legend,
    drawable_name,
    new_figure,
    style_axes,
    whole_number_ticks,
)
from rollhold.ui.colours import LIGHT, Colours

MAX_PANELS = 6


def draw_skill(
    figure: Figure, colours: Colours, career: Career, baselines: Baselines | None, place: int = 111
) -> None:
    """Draw a player's strength in each game, its recent average, and the baselines.

    `place` is matplotlib's three-digit number for a panel: rows, columns, and which one.
    """
    axes = figure.add_subplot(place)
    strength = career.assessment.strength if career.assessment else Strength([])
    wins, change = [100 * c for c in (*strength.earlier, *strength.games)], len(strength.earlier)
    games = range(1, len(wins) + 1)
    # The average starts afresh where the play changed, as the strength does.
    firsts = (max(change if game > change else 0, game - RECENT) for game in games)
    trend = [
        min(50, max(0, fmean(wins[first:game]))) for first, game in zip(firsts, games, strict=True)
    ]
    dots = [min(50, max(0, each)) for each in wins]
    axes.plot(
        games, dots, "o", color=colours.muted, markersize=4, label="Each game", clip_on=not dots
    )
    for part, label in ((slice(change), None), (slice(change, None), f"Last {RECENT} games")):
        axes.plot(games[part], trend[part], color=colours.accent, linewidth=2.2, label=label)
    if change:
        axes.axvline(change + 0.5, color=colours.accent, linewidth=1, linestyle="--")
        look: dict[str, Any] = {
            "transform": axes.get_xaxis_transform(),
            "ha": "right",
            "va": "bottom",
        }
        axes.text(change + 0.5, 0.02, "Play changed", color=colours.accent, rotation=90, **look)
    levels = {
        name: 100 * chance for name, chance in (baselines.chances if baselines else {}).items()
    }
    levels = {name.removeprefix("the "): height for name, height in levels.items()} | {
        "perfect": 50
    }
    low = min(44, *dots, *levels.values()) - 2
    below = -inf
    for name, height in levels.items():
        axes.axhline(height, color=colours.muted, linewidth=0.8, linestyle=":")
        below = max(height, below + (52 - low) / 24)  # so that no two labels overlap
        axes.text(
            1.01,
            below,
            name,
            transform=axes.get_yaxis_transform(),
            color=colours.muted,
            va="center",
        )
    axes.set(xlim=(0.5, max(1, len(wins)) + 0.5), ylim=(low, max(52, below + 1)))
    whole_number_ticks(axes.xaxis, axes.yaxis)
    add_legend(axes, colours)
    style_axes(axes, colours, "Whole games played", "Wins in 100 against perfect")
    name, font = drawable_name(career.name, "A player")
    axes.set_title(f"{name} at {career.game.title()}", color=colours.text, pad=24, **font)


def skill_sheet(careers: list[tuple[Career, Baselines | None]]) -> Figure:
    """Make a figure with one player's graph above another's, to save as a file."""
    shown = careers[:MAX_PANELS]
    figure = new_figure(9, 3.6 * len(shown))
    for number, (career, baselines) in enumerate(shown, start=1):
        draw_skill(figure, LIGHT, career, baselines, place=len(shown) * 100 + 10 + number)
    return figure
