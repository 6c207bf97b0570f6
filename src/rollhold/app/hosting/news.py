"""Everything that a page is told. None of it holds a secret, or the dice to come.

The page's types.js is made from these classes, and from those in requests.py.
"""

from enum import StrEnum

from msgspec import Struct

from rollhold.app.hosting.requests import SeatAction, Wish
from rollhold.app.view import DieState, Drama
from rollhold.games import Action


class Stage(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    FINISHED = "finished"
    DESERTED = "deserted"  # all its players have gone


class Listing(Struct, frozen=True):
    """A table, as a row in the list of tables."""

    code: str
    title: str
    players: str
    stage: Stage
    has_room: bool  # whether a seat can be added
    open_seat: str | None  # the name on a seat that a newcomer may take over
    is_mine: bool = False
    notice: str = ""  # what has become of this guest's seat there, if they have not read it


class GuestListing(Struct, frozen=True):
    """A guest, as the host sees them."""

    id: str
    name: str
    where: str


class Overview(Struct, frozen=True):
    """The first page."""

    tables: list[Listing]
    guests: list[GuestListing] | None  # only the host is told


class Option(Struct, frozen=True):
    """An entry in a menu."""

    value: str
    label: str


class WaitingRoom(Struct, frozen=True):
    game: str
    games: list[Option]
    variant: str | None
    variants: list[Option]
    lowest_target: int
    highest_target: int
    levels: list[str]
    caveat: str
    has_room: bool = False
    is_closed: bool = False  # to more guests
    has_onlookers: bool = False  # whether anyone is looking who has not joined
    leader: str | None = None  # who chooses the settings, and starts the game
    anyone_starts: bool = False  # because the leader is idle
    i_lead: bool = False  # or may act for that leader


class Sitter(Struct, frozen=True):
    """Who is in a seat, as one guest sees it."""

    name: str
    computer: str | None
    is_mine: bool  # whether this guest plays it
    is_away: bool
    is_open: bool
    actions: list[SeatAction]


class Card(Struct, frozen=True):
    """A player's part in the game."""

    name: str
    score: int
    points: int  # what stopping now would add
    status: str
    is_lit: bool
    hints: int
    wins: int  # in this series


class Die(Struct, frozen=True):
    face: int | None
    state: DieState


class Button(Struct, frozen=True):
    label: str
    allowed: bool


class Turn(Struct, frozen=True, array_like=True):
    """A line of the turn log. There are many, so it is sent as an array."""

    name: str
    gain: str
    score: str


class Advice(Struct, frozen=True):
    """A hint. A phone has room for its `text`, and shows the `reasons` when asked."""

    text: str
    reasons: list[str]


class Doubt(Struct, frozen=True):
    """Why a move was held back. To insist, the page asks again with `sure`."""

    action: Action
    title: str
    text: str


class Verdict(Struct, frozen=True):
    """The coach's review of a finished game."""

    text: str
    graph: str  # its title
    lines: list[list[float]]  # the graph's lines, with heights from 0 to 1
    worst: list[str]


class Ending(Struct, frozen=True):
    result: str
    standings: list[int]  # the seats, with the winner first
    verdict: Verdict | None
    my_wish: Wish | None = None
    readiness: str = ""  # who is ready for the next game, and who is still reading


class Board(Struct, frozen=True):
    """A game as it stands. The fields with defaults differ from guest to guest."""

    id: str
    moves: int  # how many have been made
    at: str  # the moment, for requests to name
    cards: list[Card]
    player: int
    dice: list[Die]
    dice_left: int  # how many the next roll has
    has_pairs: bool
    caption: str
    line: str
    roll: Button
    stop: Button
    rolled: bool  # whether the latest move was a roll
    drama: Drama
    log: list[Turn]
    may_undo: bool
    changed_hands: bool
    ending: Ending | None
    my_turn: bool = False
    wants_face: bool = False  # whether this guest may enter a real die now
    paused: bool = False
    pick_pairs: bool = False
    hint: Advice | None = None
    doubt: Doubt | None = None


class ClaimNews(Struct, frozen=True):
    number: int
    seat: str
    is_mine: bool


class TableNews(Struct, frozen=True):
    """A table, with either its waiting room or its game."""

    code: str
    title: str
    goal: str
    rules: list[str]
    target: int
    hints: bool
    real_dice: bool
    waiting: WaitingRoom | None
    board: Board | None
    sitters: list[Sitter] = []
    claims: list[ClaimNews] = []  # those that this guest has made, or may answer
    notices: list[str] = []
    leaving_closes: bool = False  # whether this guest has the only seat that is anyone's


class Receipt(Struct, frozen=True):
    """Says what became of a move or an undo."""

    at: str  # the moment that it named
    led_to: str | None  # the moment after it, or None if it is not in the game


class Namesake(Struct, frozen=True):
    """Says that another browser has a seat under the name that was just given."""

    name: str
    table: str  # its code


class News(Struct, frozen=True):
    """A message to a page. It has either the overview or a table."""

    overview: Overview | None
    table: TableNews | None
    link: str  # for this guest to invite others with
    problem: str
    receipt: Receipt | None
    namesake: Namesake | None
    closed: str  # why this guest's table has closed, until they have read that
    my_game: str  # who plays in this guest's unfinished game, if that is at another table
