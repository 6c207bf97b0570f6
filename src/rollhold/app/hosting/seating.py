"""Who sits where at a hosted table, and what each guest may do about each seat."""

import time
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec import structs

from rollhold.app.hosting.guests import Attendance, Guest
from rollhold.app.hosting.requests import SeatAction
from rollhold.games.rules import SEAT_COUNTS
from rollhold.play.names import name_key
from rollhold.storage.hosted import Place, Unread

IDLE_AFTER = 120.0  # seconds for which a player may keep the table waiting, with their page open
STALLED_AFTER = 60.0  # seconds for which the leader may do nothing, before anyone can start


class Claim(NamedTuple):
    """A guest's claim that a seat is theirs, as after changing browser. A player must agree."""

    number: int
    guest: Guest
    seat: str
    last_seen: float  # when a player who could answer it was last looking


@dataclass
class Seating:
    """A table's seats. Its values are replaced and never changed, so a shallow copy is a snapshot.

    This class only answers questions. The functions in handovers.py make the changes.
    """

    attendance: Attendance
    places: tuple[Place, ...] = ()
    unread: tuple[Unread, ...] = ()
    doubted: tuple[str, ...] = ()  # the guests whose claim to a seat a player has denied
    claims: tuple[Claim, ...] = ()
    has_started: bool = False
    awaited: dict[int, float] = field(default_factory=dict)  # who is to act, and since when
    stirred: float = 0.0  # when someone last joined, or the leader last did anything

    @property
    def owners(self) -> list[str]:
        return [place.owner for place in self.places if place.owner]

    @property
    def has_room(self) -> bool:
        """Whether a seat can be added."""
        return not self.has_started and len(self.places) < SEAT_COUNTS[-1]

    @property
    def is_deserted(self) -> bool:
        return all(map(self.attendance.has_gone, self.owners))

    @property
    def leader(self) -> Place | None:
        """Who chooses the settings: the table's maker or, once they have gone, the next to come."""
        here = (p for at, p in enumerate(self.places) if p.owner and not self.is_away(at))
        return next(here, None)

    def leads(self, guest: Guest) -> bool:
        leader = self.leader
        return leader is not None and leader.owner in guest.ids

    @property
    def is_stalled(self) -> bool:
        return not self.has_started and time.monotonic() - self.stirred > STALLED_AFTER

    def may_set_up(self, guest: Guest) -> bool:
        """Whether a guest may change the settings and start: the leader, or anyone if they idle."""
        return self.leads(guest) or (self.is_stalled and bool(self.played_by(guest)))

    @property
    def has_onlookers(self) -> bool:
        return not all(map(self.owned_by, self.attendance.looking))

    def find(self, name: str) -> int | None:
        """Return the number of the seat with this name, if there is one."""
        keys = [name_key(place.name) for place in self.places]
        return keys.index(name_key(name)) if name_key(name) in keys else None

    def owned_by(self, guest: Guest) -> list[int]:
        return [player for player, place in enumerate(self.places) if place.owner in guest.ids]

    def played_by(self, guest: Guest) -> list[int]:
        """List a guest's seats, apart from any in which the computer stands in."""
        return [player for player in self.owned_by(guest) if not self.places[player].computer]

    def knows(self, guest: Guest) -> bool:
        """Whether a guest has a seat here, or could take one back."""
        owners = {owner for place in self.places for owner in place.all_owners}
        return not owners.isdisjoint(guest.ids)

    def is_away(self, player: int) -> bool:
        """Whether a seat's owner has gone, or has kept the table waiting for too long."""
        owner, since = self.places[player].owner, self.awaited.get(player)
        is_idle = since is not None and time.monotonic() - since > IDLE_AFTER
        return bool(owner) and (is_idle or self.attendance.has_gone(owner))

    def can_be_answered(self, claimant: Guest) -> bool:
        """Whether a player is looking at the table, who could agree to this guest's claim."""
        looking = {each for guest in self.attendance.looking for each in guest.ids}
        return any(
            place.owner in looking and not self.is_away(player)
            for player, place in enumerate(self.places)
            if place.owner not in claimant.ids
        )

    def actions(self, guest: Guest, player: int) -> list[SeatAction]:
        """List what a guest may do about a seat. The page offers these, and no other is obeyed."""
        place, actions = self.places[player], []
        is_own = place.owner in guest.ids
        if (is_own and place.computer) or not set(place.earlier_owners).isdisjoint(guest.ids):
            actions.append(SeatAction.TAKE_BACK)
        elif not is_own and place.all_owners:
            actions.append(SeatAction.CLAIM)
        if place.is_open and SeatAction.TAKE_BACK not in actions:
            actions.append(SeatAction.TAKE_OVER)
        if is_own:
            actions.append(SeatAction.GIVE_UP)
        elif self.played_by(guest):
            actions = self._actions_on_another(guest, player) + actions  # the likelier come first
        return actions

    def _actions_on_another(self, guest: Guest, player: int) -> list[SeatAction]:
        """List what a player may do so that a seat does not hold the table up."""
        place, is_away = self.places[player], self.is_away(player)
        if not self.has_started:
            return [SeatAction.REMOVE] if is_away or self.leads(guest) else []
        stand_in = (
            [SeatAction.STAND_IN] if (is_away or place.is_open) and not place.computer else []
        )
        return stand_in + ([SeatAction.OPEN] if is_away else [])

    def put(self, player: int, place: Place | None) -> None:
        """Replace a place or, given None, take it out. Any claim on it lapses."""
        self.claims = tuple(c for c in self.claims if self.find(c.seat) != player)
        self.awaited = {
            at: time.monotonic() if at == player else since for at, since in self.awaited.items()
        }
        before, after = self.places[:player], self.places[player + 1 :]
        self.places = (*before, place, *after) if place else (*before, *after)

    def prefer(self, guest: Guest, pick_pairs: bool) -> None:
        self.places = tuple(
            structs.replace(place, pick_pairs=pick_pairs) if place.owner in guest.ids else place
            for place in self.places
        )
