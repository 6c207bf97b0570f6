"""Guests, and which of them are at a table."""

import hashlib
import time
from collections.abc import Collection, Iterable
from typing import NamedTuple

AWAY_AFTER = 15.0  # seconds. Until then a guest counts as here, as their page may be reloading


class Guest(NamedTuple):
    """One browser. It proves who it is with a secret, of which we keep only the digest: its id.

    A browser that has played under an earlier release has several secrets, and so several ids.
    """

    ids: tuple[str, ...]
    is_host: bool = False

    @property
    def id(self) -> str:
        return self.ids[0]


def guest_with(secrets: Iterable[str], is_host: bool = False) -> Guest:
    return Guest(tuple(hashlib.sha256(secret.encode()).hexdigest() for secret in secrets), is_host)


class Attendance:
    """Who has a table open in their browser, and how long its other players have been gone."""

    def __init__(self) -> None:
        self.here: set[str] = set()
        self.looking: list[Guest] = []  # those whose page is not hidden, as on a locked phone
        self._opened = time.monotonic()
        self._left: dict[str, float] = {}

    def update(
        self, here: Iterable[Guest], looking: Iterable[Guest], owners: Collection[str]
    ) -> None:
        """Take a new roll call. Only for the seats' `owners` does it matter when they left."""
        now_here = {each for guest in here for each in guest.ids}
        left = self._left | dict.fromkeys(self.here - now_here, time.monotonic())
        # Each value is replaced whole, because another thread may be reading it.
        self._left = {owner: left[owner] for owner in owners if owner in left}
        self.here, self.looking = now_here, list(looking)

    def gone_for(self, owner: str) -> float:
        """Return how many seconds ago a seat's owner left, or 0 if they are here."""
        return 0 if owner in self.here else time.monotonic() - self._left.get(owner, self._opened)

    def has_gone(self, owner: str) -> bool:
        return self.gone_for(owner) > AWAY_AFTER
