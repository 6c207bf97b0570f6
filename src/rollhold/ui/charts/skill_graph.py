"""A player's strength over time, beside the computer's levels."""

from math import inf
from statistics import fmean

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from rollhold.app.statistics import Career
from rollhold.app.yardsticks import Yardsticks
from rollhold.coach.strength import RECENT
from rollhold.ui.charts.figures import add_key, as_typed, dress, new_figure
from rollhold.ui.colours import LIGHT, Colours

MOST_PANELS = 6


def draw_skill(
    figure: Figure, colours: Colours, career: Career, sticks: Yardsticks | None, place: int = 111
) -> None:
    axes = figure.add_subplot(place)
    wins = [100 * chance for chance in career.standing.strength.games] if career.standing else []
    games = range(1, len(wins) + 1)
    trend = [max(0, fmean(wins[max(0, game - RECENT) : game])) for game in games]
    dots = [max(0, each) for each in wins]
    axes.plot(
        games, dots, "o", color=colours.muted, markersize=4, label="Each game", clip_on=not dots
    )
    axes.plot(games, trend, color=colours.accent, linewidth=2.2, label=f"Last {RECENT} games")
    levels = {name: 100 * chance for name, chance in (sticks.chances if sticks else {}).items()}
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
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(
            MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10], min_n_ticks=1)
        )
    add_key(axes, colours)
    dress(axes, colours, "Whole games played", "Wins in 100 against perfect")
    name, font = as_typed(career.name, "A player")
    axes.set_title(f"{name} at {career.game.title()}", color=colours.text, pad=24, **font)


def skill_sheet(careers: list[tuple[Career, Yardsticks | None]]) -> Figure:
    shown = careers[:MOST_PANELS]
    figure = new_figure(9, 3.6 * len(shown))
    for number, (career, sticks) in enumerate(shown, start=1):
        draw_skill(figure, LIGHT, career, sticks, place=len(shown) * 100 + 10 + number)
    return figure
