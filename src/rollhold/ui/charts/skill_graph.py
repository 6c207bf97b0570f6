"""A player's skill over time."""

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from rollhold.app.statistics import RECENT, Career, mean_cost
from rollhold.ui.charts.figures import add_key, as_typed, dress, new_figure
from rollhold.ui.colours import LIGHT, Colours

MOST_PANELS = 6


def draw_skill(figure: Figure, colours: Colours, career: Career, place: int = 111) -> None:
    axes = figure.add_subplot(place)
    games = range(1, len(career.skill) + 1)
    costs = [100 * point.cost for point in career.skill]
    trend = [100 * mean_cost(career.skill[max(0, n - RECENT) : n]) for n in games]
    axes.plot(
        games, costs, "o", color=colours.muted, markersize=4, label="Each game", clip_on=False
    )
    axes.plot(games, trend, color=colours.accent, linewidth=2.2, label=f"Last {RECENT} games")
    axes.set(xlim=(0.5, len(games) + 0.5), ylim=(0, 1.1 * max(0.1, *costs)))
    axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True, min_n_ticks=1))
    add_key(axes, colours)
    dress(axes, colours, "Games played", "Cost per decision\n(lower is better)")
    name, font = as_typed(career.name, "A player")
    axes.set_title(f"{name} at {career.game.title()}", color=colours.text, pad=24, **font)


def skill_sheet(careers: list[Career]) -> Figure:
    shown = careers[:MOST_PANELS]
    figure = new_figure(9, 3.2 * len(shown))
    for number, career in enumerate(shown, start=1):
        draw_skill(figure, LIGHT, career, place=len(shown) * 100 + 10 + number)
    return figure
