"""Charts, for the window and for files. No other layer imports matplotlib.

matplotlib takes half a second to load, so that waits until one of these names is first used.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rollhold.ui.charts.figures import new_figure, pixels, save
    from rollhold.ui.charts.review_graph import draw_review, review_sheet
    from rollhold.ui.charts.simulation_graphs import simulation_sheet
    from rollhold.ui.charts.skill_graph import draw_skill, skill_sheet
    from rollhold.ui.charts.strategy_map import draw_map, map_sheet

__all__ = [
    "draw_map",
    "draw_review",
    "draw_skill",
    "map_sheet",
    "new_figure",
    "pixels",
    "review_sheet",
    "save",
    "simulation_sheet",
    "skill_sheet",
]


def __getattr__(name: str) -> object:
    """Import a chart function when it is first used."""
    if name not in __all__:
        raise AttributeError(name)
    modules = ("figures", "review_graph", "skill_graph", "strategy_map", "simulation_graphs")
    loaded = (import_module(f"{__name__}.{module}") for module in modules)
    return next(getattr(module, name) for module in loaded if hasattr(module, name))
