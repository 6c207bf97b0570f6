"""Lists the guests for the host, who may remove them."""

from collections.abc import Iterable, Mapping

from rollhold.app.hosting.guests import Guest
from rollhold.app.hosting.news import GuestListing
from rollhold.games.words import count, listed
from rollhold.play.names import shorten
from rollhold.ui.web.pages import Page
from rollhold.ui.web.room import Room

NAMELESS = "nameless"  # the id of the one row for all the watchers who have given no name


def guest_list(
    host: Guest, pages: list[Page], rooms: Iterable[Room], room_of: Mapping[Page, Room]
) -> list[GuestListing]:
    """List everyone who has a seat, then those who have given a name, and then other watchers."""
    one_id = {each: page.guest.id for page in pages for each in page.guest.ids}
    names: dict[str, dict[str, None]] = {}
    where: dict[str, str] = {}
    for room in rooms:
        for place in room.view.seating.places:
            if guest := one_id.get(place.owner, place.owner):
                names.setdefault(guest, {})[shorten(place.name)] = None
                where[guest] = f"away from the table of {room.listing.players}"
    for page in pages:
        if page.name:
            names.setdefault(page.guest.id, {shorten(page.name): None})
        where[page.guest.id] = "choosing a table"
        if page in room_of:
            where[page.guest.id] = f"at the table of {room_of[page].listing.players}"
    hosts = {*host.ids, *(page.guest.id for page in pages if page.guest.is_host)}
    rows = [GuestListing(id, listed(names[id]), where[id]) for id in names if id not in hosts]
    if watchers := nameless_watchers(room_of):
        rows.append(
            GuestListing(NAMELESS, f"{count(len(watchers), 'guest')} with no name", "watching")
        )
    return rows


def nameless_watchers(room_of: Mapping[Page, Room]) -> set[str]:
    return {
        page.guest.id
        for page, room in room_of.items()
        if not (page.name or page.guest.is_host or room.view.seating.owned_by(page.guest))
    }
