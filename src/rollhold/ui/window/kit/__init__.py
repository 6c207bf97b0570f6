"""Parts that the whole window shares.

The basic ones can be imported from here. The rest load only when they are needed.
"""

from rollhold.ui.window.kit.painting import ROUNDING, paint_die, smooth, square
from rollhold.ui.window.kit.widgets import (
    CENTRE,
    RIGHT,
    Button,
    ElidedLabel,
    FixedLinesLabel,
    Label,
    Part,
    announce,
    column,
    fill,
    group,
    named,
    panel,
    reserve_space,
    restyle,
    row,
    scrolling,
    timer,
)
from rollhold.ui.window.kit.worker import Worker

__all__ = [
    "CENTRE",
    "RIGHT",
    "ROUNDING",
    "Button",
    "ElidedLabel",
    "FixedLinesLabel",
    "Label",
    "Part",
    "Worker",
    "announce",
    "column",
    "fill",
    "group",
    "named",
    "paint_die",
    "panel",
    "reserve_space",
    "restyle",
    "row",
    "scrolling",
    "smooth",
    "square",
    "timer",
]
