"""A game as a front end draws it: immutable values, with every label and state decided."""

from collections.abc import Collection, Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

from rollhold.games import Action, Faces, Places, Position, Rules, State, Step, count, words_for
from rollhold.play.game import Game
from rollhold.play.names import shorten
from rollhold.play.narration import series_tally, what_happened, what_now
from rollhold.play.table import Table
from rollhold.players import STAND_IN, needs_stand_in

if TYPE_CHECKING:
    from rollhold.coach.hints import Hint
    from rollhold.coach.review import Review

PERFECT_AMONG_MANY = (
    "With more than two, perfect makes the two-player move against its best-placed rival."
)


class DieState(StrEnum):
    """How a die looks. Each value is what a screen reader says for it."""

    BLANK = "not rolled yet"
    PLAIN = "rolled"
    PICKABLE = "can be picked"
    PICKED = "picked"
    ASIDE = "set aside"
    FROZEN = "frozen"
    LOST = "round lost"


PICKING = (DieState.PICKABLE, DieState.PICKED)  # the states in which a click changes a die


class Drama(StrEnum):
    """An event that a front end should show with more than a line of text."""

    NONE = ""
    LOSS = "loss"  # a round was lost
    DISASTER = "disaster"  # a whole score was wiped, or a player is out
    TRIUMPH = "triumph"  # the best turn that there can be


class DieView(NamedTuple):
    face: int | None
    state: DieState


class ButtonView(NamedTuple):
    """A button's label, and whether it may be pressed."""

    label: str
    allowed: bool = False


class SeatView(NamedTuple):
    name: str
    computer: str | None
    score: int
    points: int  # what stopping now would add
    status: str  # empty, unless the seat is to play, is out or has won
    is_lit: bool  # whether to highlight the seat
    roll: ButtonView
    stop: ButtonView


class TurnView(NamedTuple):
    """A line of the turn log."""

    name: str
    gain: str
    score: str


class Question(NamedTuple):
    """Why an action was held back. To insist, the player asks again with `sure=True`."""

    action: Action
    title: str
    text: str


class View(NamedTuple):
    """Everything that a front end shows of a game at one moment."""

    game: Game
    position: Position
    seats: list[SeatView]
    player: int
    winner: int | None
    person_to_play: bool
    dice: list[DieView]
    caption: str  # under the dice
    drama: Drama
    last: Step | None  # the latest move
    happened: str  # that move, in words
    prompt: str  # what can be done now, or who has won
    log: list[TurnView]
    series: str  # the score over a run of rematches
    caveat: str  # a note that `perfect` is not perfect at a larger table
    may_undo: bool

    # The referee adds these.
    due: bool = False  # whether the next move is automatic: call `think`, and then `play`
    paused: bool = False  # whether an automatic move is waiting for `go_on`, after an undo
    faces_wanted: int = 0  # how many real dice may be entered now
    entered: Faces = ()  # those of them that have been entered so far
    refusal: str = ""  # why the last request changed nothing
    fault: str = ""  # why a bot made no move
    question: Question | None = None
    # The coach adds these.
    tip: str = ""
    hint: "Hint | None" = None
    review: "Review | None" = None  # once the game is over
    chances: tuple[tuple[int, float], ...] = ()  # two players with their chances, if asked for

    @property
    def notices(self) -> list[str]:
        """What to tell the players as they sit down."""
        return [
            f"An imported game never runs its bot, so {STAND_IN} plays for {seat.computer}."
            for seat in filter(needs_stand_in, self.game.seats)
        ]

    @property
    def line(self) -> str:
        """The line of text to show under the dice."""
        return self.refusal or f"{self.happened} {self.prompt}".strip()


def view_of(table: Table) -> View:
    """Describe a table. The referee and the coach then fill in their own fields."""
    last = table.steps[-1] if table.steps else None
    caption, drama = _caption(table, last)
    return View(
        game=table.game,
        position=table.position,
        seats=[_seat(table, player) for player in range(len(table.scores))],
        player=table.player,
        winner=table.winner,
        person_to_play=table.person_to_play,
        dice=_dice_on(table, last),
        caption=caption,
        drama=drama,
        last=last,
        happened=what_happened(table.game, last) if last else "",
        prompt=what_now(table),
        log=[turn_view(table.game, step) for step in table.steps if step.ends_turn],
        series=series_tally(table),
        caveat=caveat([seat.computer for seat in table.game.seats]),
        may_undo=table.game.real_dice and bool(table.steps),
    )


def caveat(computers: Sequence[str | None]) -> str:
    return PERFECT_AMONG_MANY if len(computers) > 2 and "perfect" in computers else ""


def dice_in(
    rules: Rules, state: State, picked: Places = (), pickable: Collection[int] = ()
) -> list[DieView]:
    """Describe the dice of a turn in progress."""
    if not state.faces:
        return [DieView(None, DieState.BLANK)] * rules.dice
    others = DieState.PLAIN if state.dice_left or rules.pairs(state) else DieState.FROZEN
    states = dict.fromkeys(pickable, DieState.PICKABLE) | dict.fromkeys(picked, DieState.PICKED)
    states |= dict.fromkeys(state.aside, DieState.ASIDE)
    return [DieView(face, states.get(place, others)) for place, face in enumerate(state.faces)]


def dice_of(rules: Rules, step: Step) -> list[DieView]:
    """Describe the dice that explain a move: those it rolled, or those it stopped on."""
    if not step.move.is_roll:
        return dice_in(rules, step.before, step.move.pair)
    if not step.ends_turn:
        return dice_in(rules, step.after)
    state = DieState.LOST if step.loses_round else DieState.PLAIN
    return [DieView(face, state) for face in step.move.faces]


def _dice_on(table: Table, last: Step | None) -> list[DieView]:
    """Describe the dice on the table. A roll that ended a turn or the game stays on show."""
    if last and last.ends_turn and (last.move.is_roll or table.winner is not None):
        return dice_of(table.rules, last)
    return dice_in(table.rules, table.state, table.game.picked, table.pickable)


def _caption(table: Table, last: Step | None) -> tuple[str, Drama]:
    """Choose the words under the dice, and any drama to go with them."""
    if table.winner is not None:
        return "Game over", Drama.NONE
    if table.can_stop and table.state.points == 0:
        return "A perfect turn!", Drama.TRIUMPH
    if table.can_stop:
        return f"{words_for(table.rules).points}: {table.stop_points}", Drama.NONE
    if last is None:
        return "", Drama.NONE
    if last.gain < 0:
        return f"All {-last.gain} points wiped out!", Drama.DISASTER
    if last.player not in table.rules.still_in(table.scores):
        return f"{shorten(table.game.names[last.player], 12)} is out!", Drama.DISASTER
    return ("Round lost", Drama.LOSS) if last.loses_round else ("", Drama.NONE)


def _seat(table: Table, player: int) -> SeatView:
    """Describe one player's card. Only the person to play has buttons that can be pressed."""
    # A finished game shows those who played it.
    seats = table.seats if table.winner is None else table.game.seats
    seat, score, words = seats[player], table.scores[player], words_for(table.rules)
    stop = words.stop.title()
    if table.winner is not None or table.player != player:
        won, out = table.winner == player, player not in table.rules.still_in(table.scores)
        status = "Winner!" if won else "Out" if out and len(table.scores) > 2 else ""
        return SeatView(
            seat.name, seat.computer, score, 0, status, won, ButtonView("Roll"), ButtonView(stop)
        )
    points, may_roll = table.stop_points, table.can_roll and not table.game.real_dice
    buttons = (
        ButtonView(words.roll_label(table.state), seat.is_person and may_roll),
        ButtonView(words.stop_label(table.state, points), seat.is_person)
        if table.can_stop
        else ButtonView(stop),
    )
    return SeatView(seat.name, seat.computer, score, points, "To play", True, *buttons)


def turn_view(game: Game, end: Step) -> TurnView:
    """Make a line of the turn log from the step that ended the turn."""
    gain = "lost" if end.loses_round and not end.gain else f"{end.gain:+}"
    return TurnView(game.names[end.player], gain, str(end.after.scores[end.player]))


def with_faces_entered(view: View, faces: Faces) -> View:
    """Describe the table while a real roll is half entered. Nobody can stop until it is whole."""
    typed, kept = iter(faces), (DieState.ASIDE, DieState.PICKED)
    dice = []
    for die in view.dice:
        if die.state in kept:
            dice.append(DieView(die.face, DieState.ASIDE))
        else:
            face = next(typed, None)
            dice.append(DieView(face, DieState.PLAIN if face else DieState.BLANK))
    seats = [seat._replace(stop=ButtonView(seat.stop.label)) for seat in view.seats]
    prompt = f"Enter {count(view.faces_wanted - len(faces), 'more die', 'more dice')}."
    return view._replace(
        dice=dice, seats=seats, happened="", prompt=prompt, entered=faces, may_undo=True
    )
