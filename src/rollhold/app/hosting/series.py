"""What carries over from one game at a hosted table to the next: its seats, and their wins."""

from msgspec.structs import replace

from rollhold.play.game import Seat
from rollhold.play.table import Table
from rollhold.storage.hosted import Place

Places = tuple[Place, ...]


def wins_so_far(places: Places, table: Table) -> list[int]:
    """Count each seat's wins in the series, including this game's.

    This game's win counts only for whoever played it: not for a person whose stand-in won, nor for
    a newcomer who took the seat afterwards.
    """
    wins = [place.wins for place in places]
    if (winner := table.winner) is not None:
        place = places[winner]
        own = place.seat if place.is_computers_own else Seat(place.name)
        wins[winner] += table.game.seats[winner] == own
    return wins


def for_a_rematch(places: Places, table: Table) -> Places:
    """Return the seats for the next game of the series. Those of players who have left are gone."""
    return tuple(
        replace(place, wins=wins, came_late=False)
        for place, wins in zip(places, wins_so_far(places, table), strict=True)
        if not place.is_open
    )


def for_a_new_series(places: Places) -> Places:
    """Return the seats for the waiting room, where no computer stands in and nobody has won."""
    return tuple(
        replace(place, wins=0, came_late=False, computer=None if place.owner else place.computer)
        for place in places
        if not place.is_open
    )
