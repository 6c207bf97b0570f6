"""Parts that the whole window shares.

The basic ones can be imported from here. The rest load only when they are needed.
"""

from rollhold.ui.window.kit.painting import ROUNDING, paint_die, smooth, square
from rollhold.ui.window.kit.widgets import (
    CENTRE,
    LEFT,
    RIGHT,
    Button,
    ElidedLabel,
    FixedLinesLabel,
    Label,
    Part,
    announce,
    clear,
    column,
    drop_down,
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
    "LEFT",
    "RIGHT",
    "ROUNDING",
    "Button",
    "ElidedLabel",
    "FixedLinesLabel",
    "Label",
    "Part",
    "Worker",
    "announce",
    "clear",
    "column",
    "drop_down",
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
