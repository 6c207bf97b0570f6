"""What every chart shares: a figure in the theme's colours, users' names, and saving."""

from functools import lru_cache
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine

from rollhold.play.names import reads_backward, short
from rollhold.system.files import writing
from rollhold.ui.colours import LIGHT, Colours

USUAL_FONT = "DejaVu Sans"  # comes with matplotlib


def new_figure(width: float, height: float, colours: Colours = LIGHT, dpi: float = 150) -> Figure:
    """The size is in inches."""
    layout = ConstrainedLayoutEngine(w_pad=0.1, h_pad=0.08)
    return Figure(figsize=(width, height), dpi=dpi, facecolor=colours.panel, layout=layout)


def dress(axes: Axes, colours: Colours, across: str, up: str) -> None:
    axes.set_facecolor(colours.panel)
    axes.set_xlabel(across, color=colours.muted)
    axes.set_ylabel(up, color=colours.muted)
    axes.tick_params(colors=colours.muted, length=0, pad=5)
    axes.spines[:].set_color(colours.line)


def add_key(axes: Axes, colours: Colours) -> None:
    """The legend, above the axes, where it cannot be taken for data."""
    look: dict[str, Any] = {"frameon": False, "borderaxespad": 0, "labelcolor": colours.muted}
    axes.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=2, handletextpad=0.3, **look)


def as_typed(name: str, stand_in: str) -> tuple[str, dict[str, Any]]:
    """A user's name and the options that draw it: no maths, and a font that has its letters."""
    name = short(name, 14)
    fonts = [_font_with(letter) for letter in name]
    # Before 3.11, matplotlib draws all letters from left to right.
    if None in fonts or (reads_backward(name) and matplotlib.__version_info__ < (3, 11)):
        return stand_in, {}
    return name, {"parse_math": False, "fontfamily": list(dict.fromkeys([USUAL_FONT, *fonts]))}


@lru_cache(maxsize=256)
def _font_with(letter: str) -> str | None:
    fonts = sorted(font_manager.fontManager.ttflist, key=lambda font: font.name != USUAL_FONT)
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
    """The figure as RGBA, with its width and height."""
    canvas: Any = FigureCanvasAgg(figure)  # its methods have no type annotations
    rgba, (width, height) = canvas.print_to_buffer()
    return rgba, width, height
