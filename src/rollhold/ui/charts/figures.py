"""What every chart shares: a figure in the theme's colours, users' names, and saving."""

from functools import lru_cache
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.ticker import MaxNLocator

from rollhold.play.names import is_right_to_left, shorten
from rollhold.system.files import writing
from rollhold.ui.colours import LIGHT, Colours

DEFAULT_FONT = "DejaVu Sans"  # comes with matplotlib


def new_figure(width: float, height: float, colours: Colours = LIGHT, dpi: float = 150) -> Figure:
    """Make an empty figure in the theme's colours. Its size is in inches."""
    layout = ConstrainedLayoutEngine(w_pad=0.1, h_pad=0.08)
    return Figure(figsize=(width, height), dpi=dpi, facecolor=colours.panel, layout=layout)


def style_axes(axes: Axes, colours: Colours, across: str, up: str) -> None:
    """Label a chart's two axes, and give it the theme's colours."""
    axes.set_facecolor(colours.panel)
    axes.set_xlabel(across, color=colours.muted)
    axes.set_ylabel(up, color=colours.muted)
    axes.tick_params(colors=colours.muted, length=0, pad=5)
    axes.spines[:].set_color(colours.line)


def add_legend(axes: Axes, colours: Colours, across: int = 2) -> None:
    """Add the legend above the chart, where it cannot be taken for data."""
    look: dict[str, Any] = {"frameon": False, "borderaxespad": 0, "labelcolor": colours.muted}
    axes.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=across, handletextpad=0.3, **look)


def drawable_name(name: str, stand_in: str, most: int = 14) -> tuple[str, dict[str, Any]]:
    """Return a player's name, and the text options that draw it exactly as typed.

    If no installed font has all its letters, return `stand_in` instead.
    """
    name = shorten(name, most)
    fonts = [_font_with(letter) for letter in name]
    # Before 3.11, matplotlib draws all letters from left to right.
    if None in fonts or (is_right_to_left(name) and matplotlib.__version_info__ < (3, 11)):
        return stand_in, {}
    return name, {"parse_math": False, "fontfamily": list(dict.fromkeys([DEFAULT_FONT, *fonts]))}


@lru_cache(maxsize=256)
def _font_with(letter: str) -> str | None:
    """Find an installed font that has this letter."""
    fonts = sorted(font_manager.fontManager.ttflist, key=lambda font: font.name != DEFAULT_FONT)
    for font in fonts:
        plain = font.style == "normal" and font.weight == 400 and "Last Resort" not in font.name
        try:
            if plain and font_manager.get_font(font.fname).get_char_index(ord(letter)):
                return font.name
        except (OSError, RuntimeError):  # removed since matplotlib listed it
            continue
    return None


def save(figure: Figure, path: Path) -> None:
    with writing(path) as draft:
        figure.savefig(draft, format=path.suffix[1:].lower())


def pixels(figure: Figure) -> tuple[bytes, int, int]:
    """Draw the figure, and return its RGBA bytes, its width and its height."""
    canvas: Any = FigureCanvasAgg(figure)  # its methods have no type annotations
    rgba, (width, height) = canvas.print_to_buffer()
    return rgba, width, height


def whole_number_ticks(*axes: Axis) -> None:
    """Mark each axis only at round whole numbers."""
    for axis in axes:
        axis.set_major_locator(
            MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10], min_n_ticks=1)
        )
