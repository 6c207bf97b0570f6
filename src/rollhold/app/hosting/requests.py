"""Everything that a page can ask for. Nothing in a request is trusted.

On the wire, a request is a JSON object whose `do` is the name of its class.
"""

from enum import StrEnum
from functools import cache
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from rollhold.errors import RollholdError
from rollhold.games import Action

Secret = Annotated[str, Meta(pattern="^[0-9a-f]{32}$")]


class BaseRequest(Struct, frozen=True, tag=True, tag_field="do"):
    pass


# About the page itself.


class Hello(BaseRequest, frozen=True):
    """A page's first request, which says whose it is and which table it is at."""

    secrets: Annotated[list[Secret], Meta(min_length=1, max_length=60)]
    table: str = ""
    hidden: bool = False
    host_key: str = ""
    name: str = ""  # the one that was last given in this browser


class Look(BaseRequest, frozen=True):
    """Go to a table or, with no code, to the list of tables. A seat in a waiting room is left."""

    table: str


class Ping(BaseRequest, frozen=True):
    """Say that the page is still there, and whether anyone can see it."""

    hidden: bool = False


# About seats. They go by name, since their numbers may change while a request is on its way.


class NewTable(BaseRequest, frozen=True):
    name: str
    is_namesake: bool = False  # they have said that another browser's player of this name is them


class Join(BaseRequest, frozen=True):
    """Add a seat to a table that is waiting or, once it has started, take over an open `seat`."""

    table: str
    name: str
    seat: str | None = None
    is_namesake: bool = False  # as in NewTable


class SeatAction(StrEnum):
    """What a guest may do about one seat."""

    CLAIM = "claim"  # say "that is me", from another browser
    TAKE_BACK = "take back"
    TAKE_OVER = "take over"  # this needs a name, so the request for it is Join
    GIVE_UP = "give up"
    STAND_IN = "stand in"  # let the computer play it
    OPEN = "open"  # open it to newcomers
    REMOVE = "remove"  # before the start


class ChangeSeat(BaseRequest, frozen=True):
    seat: str
    action: SeatAction


class Answer(BaseRequest, frozen=True):
    """Agree to a claim, or deny it. Whoever made the claim can withdraw it in the same way."""

    claim: int
    agree: bool


class Dismiss(BaseRequest, frozen=True):
    """Say that a notice has been read. One about a table that has closed names no table."""

    table: str
    text: str


class Prefer(BaseRequest, frozen=True):
    pick_pairs: bool


# In the waiting room.


class Choose(BaseRequest, frozen=True):
    """Change some of the settings."""

    game: str | None = None
    target: int | None = None
    variant: str | None = None
    hints: bool | None = None
    real_dice: bool | None = None
    is_closed: bool | None = None


class AddComputer(BaseRequest, frozen=True):
    level: str


class Start(BaseRequest, frozen=True):
    """Start the game, along with a name and a target that were typed and not yet sent."""

    name: str = ""
    target: int | None = None


# In a game. Each names the moment that it answers, so one that is late or repeated is known.


class Move(BaseRequest, frozen=True):
    at: str
    action: Action
    sure: bool = False


class Pick(BaseRequest, frozen=True):
    at: str
    die: int
    on: bool


class Enter(BaseRequest, frozen=True):
    """Enter a whole roll of real dice."""

    at: str
    faces: tuple[int, ...]


class Undo(BaseRequest, frozen=True):
    at: str


class GoOn(BaseRequest, frozen=True):
    """Let the computer play on after an undo."""

    at: str


class AskHint(BaseRequest, frozen=True):
    at: str


class Wish(StrEnum):
    """What a player wants once a game is over."""

    REMATCH = "rematch"
    CHANGE = "change"


class Again(BaseRequest, frozen=True):
    """Be ready for the next game or, with no wish, no longer be."""

    at: str
    wish: Wish | None


# For the host alone.


class RemoveGuest(BaseRequest, frozen=True):
    guest: str


class CloseTable(BaseRequest, frozen=True):
    table: str


SetUp = Choose | AddComputer | Start
Play = Move | Pick | Enter | Undo | GoOn | AskHint
TableRequest = Join | ChangeSeat | Answer | Dismiss | Prefer | SetUp | Play | Again
Request = Hello | Look | Ping | NewTable | TableRequest | RemoveGuest | CloseTable


@cache
def _decoder_for(kinds: object) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(kinds)


def read_request(text: str) -> Request:
    request: Request = read_as(text, Request)
    return request


def read_as(text: str, kinds: object) -> Any:
    """Read a request that must be one of these kinds."""
    try:
        return _decoder_for(kinds).decode(text)
    except (msgspec.DecodeError, RecursionError):
        raise RollholdError("That request was not understood. Try reloading the page.") from None
