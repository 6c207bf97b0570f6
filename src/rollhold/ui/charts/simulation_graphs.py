"""A simulation for a lesson: the win rate as it settles, and the spread of a turn's points."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter, StrMethodFormatter

from rollhold.games import Rules, count, words_for
from rollhold.lab.recording import Recording
from rollhold.play.names import default_name
from rollhold.solver.arrays import Floats
from rollhold.ui.charts.figures import (
    add_legend,
    drawable_name,
    new_figure,
    style_axes,
    whole_number_ticks,
)
from rollhold.ui.colours import LIGHT

STANDARD_ERRORS = 1.96  # to each side, which hold 95 runs in 100
SHOWN = 0.999  # the share of turns that the spread shows. The rest make a long, thin tail


def simulation_sheet(
    rules: Rules, names: Sequence[str], recording: Recording, exact: float | None
) -> Figure:
    figure = new_figure(10, 7.5)
    games = count(int(recording.games[-1]), "game")
    figure.suptitle(f"{words_for(rules).full_title}: {games}", size=16, weight="bold")
    panels = figure.subplot_mosaic([["rate", "rate"], ["0", "1"]])
    _draw_rate(panels["rate"], names[0], recording, exact)
    both = recording.turns.sum(axis=0).cumsum()
    most = max(1, int(np.searchsorted(both, SHOWN * both[-1])))
    shares = recording.turns / recording.turns.sum(axis=1, keepdims=True).clip(min=1)
    top = 1.25 * shares[:, 1:].max() or 1  # in Pig, the turns that add nothing would dwarf the rest
    for player, name in enumerate(names):
        panels[str(player)].set_ylim(0, top)
        _draw_turns(panels[str(player)], player, name, shares[player], most)
    return figure


def _draw_rate(axes: Axes, name: str, recording: Recording, exact: float | None) -> None:
    """Draw the first player's share of the wins so far, and where chance should keep it."""
    games, colour = recording.games, LIGHT.players[0]
    axes.plot(games, recording.rates, color=colour, linewidth=1.8, label="Won so far", zorder=3)
    axes.plot(games[-1], recording.rates[-1], "o", color=colour, clip_on=False)
    if exact is not None:
        reach = STANDARD_ERRORS * np.sqrt(exact * (1 - exact) / games)
        axes.axhline(exact, color=LIGHT.text, linestyle="--", label=f"Exact: {exact:.2%}")
        band = "Where 95 runs in 100 would be"
        axes.fill_between(games, exact - reach, exact + reach, color=LIGHT.wash, label=band)
    axes.set(xscale="log", xlim=(1, max(10, games[-1])), ylim=(-0.02, 1.02))
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.minorticks_off()
    add_legend(axes, LIGHT, across=3)
    style_axes(axes, LIGHT, "Games played. Each step along is ten times as many", "")
    shown, font = drawable_name(name, default_name(0), most=30)
    axes.set_ylabel(f"Games won by {shown}", **font)


def _draw_turns(axes: Axes, player: int, name: str, shares: Floats, most: int) -> None:
    """Draw the share of one player's turns that ended on each number of points."""
    axes.bar(range(most + 1), shares[: most + 1], color=LIGHT.players[player])
    if shares[0] > axes.get_ylim()[1]:
        note = f"Off the scale: {shares[0]:.0%} of turns add nothing"
        axes.text(1, 0.93, note, transform=axes.get_xaxis_transform(), color=LIGHT.text)
    shown, font = drawable_name(name, default_name(player), most=30)
    mean = shares @ np.arange(len(shares))
    axes.set_title(f"{shown}: {mean:.1f} points a turn", **font)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    whole_number_ticks(axes.xaxis)
    style_axes(axes, LIGHT, "Points added by a turn", "Share of turns")
