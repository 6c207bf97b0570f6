"""The fixed parts of the record format, which docs/records.md describes."""

import re
from functools import lru_cache

from rollhold.games import SEAT_COUNTS
from rollhold.play.names import name_key

VERSIONS = (1, 2, 3)
SIZE_LIMIT = 1_000_000  # bytes

NUMBERS = tuple(str(number) for number in range(1, SEAT_COUNTS[-1] + 1))
SEATS = tuple(f"player {number}" for number in NUMBERS)
COMPUTERS = tuple(f"computer {number}" for number in NUMBERS)  # `computer` alone is player 2
KEYS = (
    "game",
    "variant",
    "target",
    *SEATS,
    "computer",
    *COMPUTERS,
    "scores",
    "seed",
    "dice",
    "changed hands",
    "date",
    "id",
)
NEWER_KEYS = (
    *SEATS[2:],
    *COMPUTERS,
    "changed hands",
)  # not keys in format 1, where they may be names
WORDY_KEYS = (
    "game",
    "variant",
    "computer",
    "dice",
    "changed hands",
    *COMPUTERS,
)  # keys whose values never look like a roll
HELPED = "*"  # after a move that was chosen with help
UNFINISHED = "..."  # after a last roll whose forced pass has not been made yet


@lru_cache(maxsize=256)  # a long record repeats the same few heads
def key_of(head: str) -> str:
    """Normalise a line's head, the text before its colon: "Player1" becomes "player 1"."""
    return re.sub(r"^(player|computer)(?=[1-6]$)", r"\1 ", " ".join(name_key(head).split()))
