"""A game as a front end draws it: frozen values, with every label and state already decided."""

from collections.abc import Collection, Sequence
from enum import StrEnum
from typing import NamedTuple

from rollhold.coach.hints import Hint
from rollhold.games import words_for
from rollhold.games.dice import Faces
from rollhold.games.rules import Action, Places, Rules, State, Step
from rollhold.play.game import Game
from rollhold.play.names import short
from rollhold.play.narration import series_tally, what_happened, what_now
from rollhold.play.table import Table

PERFECT_AMONG_MANY = (
    "With more than two, perfect makes the two-player move against its best-placed rival."
)


class DieState(StrEnum):
    """Each value is what a screen reader says."""

    BLANK = "not rolled yet"
    PLAIN = "rolled"
    PICKABLE = "can be picked"
    PICKED = "picked"
    ASIDE = "set aside"
    FROZEN = "frozen"
    LOST = "round lost"


PICKING = (DieState.PICKABLE, DieState.PICKED)  # the states in which a click changes a die


class Drama(StrEnum):
    """A moment that deserves more than a line of text."""

    NONE = ""
    LOSS = "loss"  # of a round
    DISASTER = "disaster"  # a whole score wiped, or a player out
    TRIUMPH = "triumph"  # the best turn that there can be


class DieView(NamedTuple):
    face: int | None
    state: DieState


class Offer(NamedTuple):
    """A button."""

    label: str
    allowed: bool = False


class SeatView(NamedTuple):
    name: str
    computer: str | None
    score: int
    points: int  # what stopping now would add
    status: str  # empty, unless the seat is to play, is out or has won
    is_lit: bool
    roll: Offer
    stop: Offer


class TurnView(NamedTuple):
    """A line of the turn log."""

    name: str
    gain: str
    score: str


class Question(NamedTuple):
    """Why an action was held back. The player may ask for it again, and be sure."""

    action: Action
    title: str
    text: str


class View(NamedTuple):
    seats: list[SeatView]
    player: int
    winner: int | None
    person_to_play: bool
    dice: list[DieView]
    caption: str  # under the dice
    drama: Drama
    last: Step | None
    happened: str
    prompt: str  # what can be done now, or who has won
    log: list[TurnView]
    series: str
    caveat: str  # about who is playing
    may_undo: bool

    # The referee adds the rest.
    due: bool = False  # the next move needs nobody: call `think`, and then `play`
    paused: bool = False  # such a move was taken back, and waits for `go_on`
    faces_wanted: int = 0  # how many real dice may be entered now
    refusal: str = ""  # why the last request changed nothing
    fault: str = ""  # why a bot made no move
    question: Question | None = None
    tip: str = ""
    hint: Hint | None = None
    chances: tuple[tuple[int, float], ...] = ()  # two players' own, with Live Chances on

    @property
    def line(self) -> str:
        return self.refusal or f"{self.happened} {self.prompt}".strip()


def view_of(table: Table) -> View:
    last = table.steps[-1] if table.steps else None
    caption, drama = _caption(table, last)
    return View(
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
    """The dice of a turn in progress."""
    if not state.faces:
        return [DieView(None, DieState.BLANK)] * rules.dice
    usual = DieState.PLAIN if state.dice_left or rules.pairs(state) else DieState.FROZEN
    states = dict.fromkeys(pickable, DieState.PICKABLE) | dict.fromkeys(picked, DieState.PICKED)
    states |= dict.fromkeys(state.aside, DieState.ASIDE)
    return [DieView(face, states.get(place, usual)) for place, face in enumerate(state.faces)]


def dice_of(rules: Rules, step: Step) -> list[DieView]:
    """The dice that explain a move: those that it rolled, or those that it stopped on."""
    if not step.move.is_roll:
        return dice_in(rules, step.before, step.move.pair)
    if not step.ends_turn:
        return dice_in(rules, step.after)
    state = DieState.LOST if step.loses_round else DieState.PLAIN
    return [DieView(face, state) for face in step.move.faces]


def _dice_on(table: Table, last: Step | None) -> list[DieView]:
    """A roll that ended a turn stays to be read, and so do the dice that decided the game."""
    if last and last.ends_turn and (last.move.is_roll or table.winner is not None):
        return dice_of(table.rules, last)
    return dice_in(table.rules, table.state, table.game.picked, table.pickable)


def _caption(table: Table, last: Step | None) -> tuple[str, Drama]:
    if table.winner is not None:
        return "Game over", Drama.NONE
    if table.can_stop and table.state.points == 0:
        return "A perfect turn!", Drama.TRIUMPH
    if table.can_stop or last is None:
        return f"{words_for(table.rules).points}: {table.stop_points}" * table.can_stop, Drama.NONE
    if last.gain < 0:
        return f"All {-last.gain} points wiped out!", Drama.DISASTER
    if last.player not in table.rules.still_in(table.scores):
        return f"{short(table.game.names[last.player], 12)} is out!", Drama.DISASTER
    return ("Round lost", Drama.LOSS) if last.loses_round else ("", Drama.NONE)


def _seat(table: Table, player: int) -> SeatView:
    seat, score, words = table.game.seats[player], table.scores[player], words_for(table.rules)
    stop = words.stop.title()
    if table.winner is not None or table.player != player:
        won, out = table.winner == player, player not in table.rules.still_in(table.scores)
        status = "Winner!" if won else "Out" if out and len(table.scores) > 2 else ""
        return SeatView(seat.name, seat.computer, score, 0, status, won, Offer("Roll"), Offer(stop))
    points, may_roll = table.stop_points, table.can_roll and not table.game.real_dice
    offers = (
        Offer(words.roll_label(table.state), seat.is_person and may_roll),
        Offer(f"{stop} +{points}", seat.is_person) if table.can_stop else Offer(stop),
    )
    return SeatView(seat.name, seat.computer, score, points, "To play", True, *offers)


def turn_view(game: Game, end: Step) -> TurnView:
    gain = "lost" if end.loses_round and not end.gain else f"{end.gain:+}"
    return TurnView(game.names[end.player], gain, str(end.after.scores[end.player]))


def dice_being_entered(view: View, faces: Faces) -> list[DieView]:
    """The real dice typed in so far, in the places of those that are not set aside."""
    typed, kept = iter(faces), (DieState.ASIDE, DieState.PICKED)
    dice = []
    for die in view.dice:
        if die.state in kept:
            dice.append(DieView(die.face, DieState.ASIDE))
        else:
            face = next(typed, None)
            dice.append(DieView(face, DieState.PLAIN if face else DieState.BLANK))
    return dice
