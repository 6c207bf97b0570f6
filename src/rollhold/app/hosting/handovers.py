"""Every way in which a seat changes hands.

There is one rule: a seat changes hands only by a choice that names it, and everyone concerned is
told. So each change here starts from a seat's name, and ends in `_hand_over`, which tells them.
"""

import secrets
import time

from msgspec.structs import replace

from rollhold.app.hosting import guests
from rollhold.app.hosting.guests import Guest
from rollhold.app.hosting.requests import SeatAction
from rollhold.app.hosting.seating import Claim, Seating
from rollhold.errors import RollholdError
from rollhold.games.words import listed
from rollhold.play.names import COMPUTER, new_name, shorten
from rollhold.players import LEVELS, STAND_IN
from rollhold.storage.hosted import Place, Unread

MOST_UNREAD = 4  # notices for one guest. Older ones are dropped
_SEAT = "\0"  # stands for "your seat" or "Red's seat" in a notice. No name can hold it


def join(seating: Seating, guest: Guest, name: str, seat: str | None = None) -> None:
    """Add a seat for a person or, once the game has started, give them the open seat they name."""
    name = new_name(name)
    namesake, player = seating.find(name), None if seat is None else seating.find(seat)
    if namesake in seating.owned_by(guest) and seat is None:
        return  # it was sent twice
    if namesake is not None and seating.places[namesake].all_owners:
        raise RollholdError(f"{_short(name)} is here already. Add an initial to the name.")
    if namesake not in (None, player):
        raise RollholdError(f"{_short(name)} is the name of another seat. Choose a different one.")
    if seat is None:
        _add(seating, Place(name, owner=guest.id))
    elif player is None or SeatAction.TAKE_OVER not in seating.actions(guest, player):
        raise RollholdError(f"{_short(seat)}'s seat is no longer open. You can watch.")
    else:
        place = Place(name, owner=guest.id, came_late=True)  # with no wins, and no way back
        _hand_over(seating, guest, player, place, f"{_short(name)} took over {_SEAT}.")


def add_computer(seating: Seating, level: str) -> None:
    if level not in LEVELS:  # and so it is never a bot's file
        raise RollholdError(f"The computer's levels are {listed(LEVELS)}.")
    names = [COMPUTER, *(f"{COMPUTER} {number}" for number in range(2, 9))]
    _add(seating, Place(next(name for name in names if seating.find(name) is None), level))


def _add(seating: Seating, place: Place) -> None:
    if seating.has_started:
        raise RollholdError("This game has just started. You can watch.")
    if not seating.has_room:
        raise RollholdError("The last seat has just been taken.")
    seating.places += (place,)


def change_seat(seating: Seating, guest: Guest, seat: str, action: SeatAction) -> None:
    """Do what a guest has chosen to do about a seat, if they may."""
    player = seating.find(seat)
    if player is None or action not in seating.actions(guest, player):
        raise RollholdError(f"That cannot be done with {_short(seat)}'s seat now.")
    place = seating.places[player]
    by = next((_short(seating.places[at].name) for at in seating.played_by(guest)), "")
    match action:
        case SeatAction.CLAIM:
            _claim(seating, guest, player)
        case SeatAction.TAKE_BACK:
            _take_back(seating, guest, player)
        case SeatAction.GIVE_UP:
            _vacate(seating, guest, player, f"{_short(place.name)} has left the table.")
        case SeatAction.STAND_IN:
            news = f"{by} gave {_SEAT} to the computer."
            _hand_over(seating, guest, player, replace(place, computer=STAND_IN), news)
        case SeatAction.OPEN:
            _vacate(seating, guest, player, f"{by} opened {_SEAT} to newcomers.")
        case SeatAction.REMOVE:
            _vacate(seating, guest, player, f"{by} removed {_SEAT}.")
        case SeatAction.TAKE_OVER:
            raise RollholdError("Give a name to take a seat over.")


def stand_up(seating: Seating, guest: Guest) -> None:
    """Give up all of a guest's seats."""
    while owned := seating.owned_by(guest):
        change_seat(seating, guest, seating.places[owned[0]].name, SeatAction.GIVE_UP)


def remove_guest(seating: Seating, guest: Guest) -> None:
    """Take every seat from a guest whom the host has removed, with no way back."""
    while owned := seating.owned_by(guest):
        news = f"The host removed {_short(seating.places[owned[0]].name)}."
        _vacate(seating, guest, owned[0], news)
    seating.claims = tuple(claim for claim in seating.claims if claim.guest.id != guest.id)
    seating.places = tuple(
        replace(place, earlier_owners=_without(place.earlier_owners, guest))
        for place in seating.places
    )


def _vacate(seating: Seating, guest: Guest, player: int, news: str) -> None:
    """Open a seat to newcomers or, before the start, take it away."""
    place = seating.places[player]
    opened = replace(place, owner="", earlier_owners=place.all_owners, is_open=True)
    _hand_over(seating, guest, player, opened if seating.has_started else None, news)


def _take_back(seating: Seating, guest: Guest, player: int) -> None:
    """Return a seat to an earlier owner. Anyone who has owned it since must claim it again."""
    place = seating.places[player]
    owners = place.all_owners
    own = next(at for at, owner in enumerate(owners) if owner in guest.ids)
    later = owners[own + 1 :]
    news = f"{_short(place.name)} took the seat back{', in another browser' if later else ''}."
    _hand_over(seating, guest, player, _in_the_hands_of(place, guest, owners[:own]), news)


# Claims.


def _claim(seating: Seating, guest: Guest, player: int) -> None:
    """Ask the players whether a seat is really this guest's. With nobody to ask, believe them."""
    claim = Claim(secrets.randbits(32), guest, seating.places[player].name, time.monotonic())
    seating.claims = (*(other for other in seating.claims if other.guest.id != guest.id), claim)
    if not (seating.can_be_answered(guest) or _is_doubted(seating, guest)):
        _grant(seating, claim)


def answer(seating: Seating, guest: Guest, number: int, agree: bool) -> None:
    """Agree to a claim, deny it, or withdraw one's own."""
    claim = next((claim for claim in seating.claims if claim.number == number), None)
    if claim is None:
        return  # another player was quicker
    is_own = claim.guest.id == guest.id
    if (is_own and agree) or not (is_own or seating.owned_by(guest)):
        raise RollholdError("Only another player at this table can answer that.")
    seating.claims = tuple(other for other in seating.claims if other is not claim)
    if agree:
        _grant(seating, claim)
    elif not is_own:
        seating.doubted += (claim.guest.id,)
        tell(
            seating, Unread(claim.guest.id, f"A player said that you are not {_short(claim.seat)}.")
        )


def review_claims(seating: Seating) -> None:
    """Drop the claims of guests who have left, and settle any that nobody is left to answer."""
    now = time.monotonic()
    seating.claims = tuple(
        claim._replace(last_seen=now) if seating.can_be_answered(claim.guest) else claim
        for claim in seating.claims
        if claim.guest.id in seating.attendance.here
    )
    for claim in seating.claims:
        # The wait is so that a player's reloading page does not let a stranger in.
        if now - claim.last_seen <= guests.AWAY_AFTER or claim not in seating.claims:
            continue
        if _is_doubted(seating, claim.guest):
            seating.claims = tuple(other for other in seating.claims if other != claim)
            text = f"No player is here to agree that you are {_short(claim.seat)}."
            tell(seating, Unread(claim.guest.id, text))
        else:
            _grant(seating, claim)


def _is_doubted(seating: Seating, guest: Guest) -> bool:
    return not set(seating.doubted).isdisjoint(guest.ids)


def _grant(seating: Seating, claim: Claim) -> None:
    """Move a seat to the claimant's browser. It is the same person, so its name and wins stay."""
    if (player := seating.find(claim.seat)) is None:
        return  # the host has renamed them since
    place, guest = seating.places[player], claim.guest
    seating.doubted = _without(seating.doubted, guest)
    after = _in_the_hands_of(place, guest, place.all_owners)
    _hand_over(seating, guest, player, after, f"Another browser now has {_SEAT}.")


# Telling.


def _hand_over(
    seating: Seating, chooser: Guest, player: int, after: Place | None, news: str
) -> None:
    """Replace a place, and tell every player and earlier owner but the one who chose that."""
    before = seating.places[player]
    for reader in _without((*seating.owners, *before.earlier_owners), chooser):
        whose = "your" if reader in before.all_owners else f"{_short(before.name)}'s"
        tell(seating, Unread(reader, news.replace(_SEAT, f"{whose} seat"), before.name))
    is_their_own = before.owner in chooser.ids or (after and after.owner == chooser.id)
    if is_their_own:  # they have just come or gone, so what they were told is out of date
        seating.unread = tuple(each for each in seating.unread if each.reader not in chooser.ids)
    seating.put(player, after)


def tell(seating: Seating, new: Unread) -> None:
    """Leave a notice for a guest. It is kept, even over a restart, until they dismiss it.

    It takes the place of any earlier one about the same seat, which is no longer true.
    """
    others = [each for each in seating.unread if each.reader != new.reader]
    own = [
        each
        for each in seating.unread
        if each.reader == new.reader and each != new and not (new.seat and each.seat == new.seat)
    ]
    seating.unread = (*others, *[*own, new][-MOST_UNREAD:])


def dismiss(seating: Seating, guest: Guest, text: str) -> None:
    seating.unread = tuple(
        each for each in seating.unread if not (each.reader in guest.ids and each.text == text)
    )


def _in_the_hands_of(place: Place, guest: Guest, earlier_owners: tuple[str, ...]) -> Place:
    return replace(
        place, owner=guest.id, earlier_owners=earlier_owners, computer=None, is_open=False
    )


def _without(ids: tuple[str, ...], guest: Guest) -> tuple[str, ...]:
    return tuple(each for each in ids if each not in guest.ids)


def _short(name: str) -> str:
    """Shorten a name enough for a notice on a small phone."""
    return shorten(name, 12)
