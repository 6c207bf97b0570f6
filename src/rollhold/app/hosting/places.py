"""The seats of a hosted table, and who may play or take each."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field

from rollhold.play.game import Seat
from rollhold.play.names import name_key

AWAY_AFTER = 15.0  # seconds. Until then a seat is safe, as its page may only be reloading
IDLE_AFTER = 120.0  # for a player who is to move, and whose page is still open


@dataclass
class Place:
    seat: Seat
    secret: str = ""  # its owner's; empty if it has none
    is_open: bool = False  # its owner has gone, and anyone may take it
    pick_pairs: bool = False
    gone_since: float | None = field(default_factory=time.monotonic)  # None while they are here
    due_since: float | None = None  # while the table waits for their move

    @property
    def is_away(self) -> bool:
        waits = (self.gone_since, AWAY_AFTER), (self.due_since, IDLE_AFTER)
        now = time.monotonic()
        return bool(self.secret) and any(at is not None and now - at >= most for at, most in waits)


def free_places(places: Sequence[Place]) -> list[int]:
    """In a game. The seats of those who are away are free too, if nobody is left to decide."""
    deserted = all(place.is_away for place in places if place.secret)
    return [at for at, place in enumerate(places) if place.is_open or (deserted and place.is_away)]


def place_named(places: Sequence[Place], name: str) -> int | None:
    """Requests give a name, as the seats' numbers may have changed since they were sent."""
    names = [place.seat.key for place in places]
    return names.index(name_key(name)) if name_key(name) in names else None
