"""Dice drawn in characters."""

from collections.abc import Sequence

from rollhold.games import PIPS

FANCY, PLAIN = "╭╮╰╯─│●", "++++-|o"


def draw_dice(faces: Sequence[int], notes: Sequence[str], width: int, fancy: bool) -> str:
    """Draw dice side by side, each with a note of up to five letters beneath it."""
    top_left, top_right, low_left, low_right, edge, side, pip = list(FANCY if fancy else PLAIN)
    gap = " " if len(faces) * 10 <= width else ""
    inside = 3 + 4 * len(gap)

    def rows(face: int, note: str) -> list[str]:
        spots = [[pip if (x, y) in PIPS[face] else " " for x in (-1, 0, 1)] for y in (-1, 0, 1)]
        return [
            top_left + edge * inside + top_right,
            *(gap.join([side, *spot, side]) for spot in spots),
            low_left + edge * inside + low_right,
            note.center(inside + 2),
        ]

    lines = zip(*map(rows, faces, notes), strict=True)
    return "\n".join(" ".join(line).rstrip() for line in lines).rstrip()
