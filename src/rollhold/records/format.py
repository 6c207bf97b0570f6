"""The fixed parts of the record format, which docs/records.md describes."""

import re

VERSION = 1
SIZE_LIMIT = 1_000_000  # bytes

SEATS = ("player 1", "player 2")
KEYS = ("game", "variant", "target", *SEATS, "computer", "scores", "seed", "dice", "date", "id")
WORDY_KEYS = ("game", "variant", "computer", "dice")  # their values cannot be taken for rolls
HELPED = "*"  # after a move that was chosen with help
UNFINISHED = "..."  # after a last roll whose forced pass has not been made yet


def key_of(head: str) -> str:
    """What stands before a colon, in the form in which it is compared."""
    return re.sub(r"^player(?=[12]$)", "player ", " ".join(head.casefold().split()))
