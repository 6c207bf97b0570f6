"""The game on a hosted table: who may make which move, and what to do with a late request."""

import secrets
from typing import NamedTuple

from msgspec.structs import replace

from rollhold.app.coach import Coach
from rollhold.app.hosting.guests import Guest
from rollhold.app.hosting.requests import AskHint, Face, GoOn, Move, Pick, Play, Undo
from rollhold.app.hosting.seating import Seating
from rollhold.app.preferences import Preferences
from rollhold.app.referee import Referee
from rollhold.app.view import View
from rollhold.errors import RollholdError
from rollhold.games import listed, words_for
from rollhold.play.names import shorten


class _Run(NamedTuple):
    """An unbroken series of one guest's requests, in a game with real dice.

    On a slow network, a guest may tap again before the reply to the last tap arrives, so the new
    request names an old moment. It is still accepted, because the only changes since that moment
    are the guest's own.
    """

    guest: str
    moments: tuple[str, ...]  # those at which the taps arrived


class HostedGame:
    """Passes guests' moves to the referee."""

    def __init__(self, referee: Referee, seating: Seating, hints: bool) -> None:
        self.referee, self.coach = referee, Coach(referee, tips=False)
        self.undone = ""  # who has just taken back what, in a sentence
        self._seating, self._hints = seating, hints
        self._run: _Run | None = None
        self._enterer = ""  # the guest who entered the latest face
        self._changes = secrets.randbits(32)  # at random, so no moment is reused after a restart

    @property
    def moment(self) -> str:
        """A name for the game as it stands, which no other state of it has."""
        return f"{self.referee.game.id} {len(self.referee.game.moves)} {self._changes}"

    @property
    def is_over(self) -> bool:
        return self.referee.table.winner is not None

    def handle(self, guest: Guest, request: Play) -> None:
        """Obey a player. Raise RollholdError if it is not theirs to ask."""
        moment, run = self.moment, self._run
        earlier = run.moments if run and run.guest == guest.id else ()
        may_run_on = self.referee.game.real_dice and isinstance(request, Face | Move)
        if earlier:
            # End the run for now. It goes on below only if this tap is accepted, so after a refused
            # tap, the taps that are still on their way are refused too.
            self._run = None
        if request.at != moment and not (may_run_on and request.at in earlier):
            if isinstance(request, Face):
                raise RollholdError(f"That {request.face} came too late, and was not entered.")
            return  # sent twice, or overtaken: the guest is about to see why
        if self._obey(guest, request):
            self.note_change(self.undone if isinstance(request, Undo) else "")
            if may_run_on:
                self._run = _Run(guest.id, (*earlier[-20:], moment))

    def play_due_move(self, moment: str) -> None:
        """Make the automatic move that was due at a moment, unless the game has moved on."""
        if moment == self.moment and self.referee.view().due:
            self.referee.play(self.referee.think())
            self.note_change()

    def note_change(self, undone: str = "") -> None:
        """Start a new moment."""
        self._changes, self._run, self.undone = self._changes + 1, None, undone

    def take_seats(self) -> None:
        """If any seat has changed hands, go on with its new player. That marks the game."""
        places = self._seating.places
        seats = tuple(place.seat for place in places)
        if seats != self.referee.game.seats or any(place.came_late for place in places):
            self.referee.reseat(seats, tuple(place.wins for place in places))
            self._seating.places = tuple(replace(place, came_late=False) for place in places)
            self.note_change(self.undone)

    def mend_names(self) -> None:
        """Repair a table saved in store format 2, where a seat's name may differ from the game's.

        If the game is over, we assume that a newcomer took the seat afterwards, and mark it so.
        Otherwise the host has renamed the player, and the seat takes the name that the game has.
        """
        game, places = self.referee.game, list(self._seating.places)
        for player, (place, seat) in enumerate(zip(places, game.seats, strict=True)):
            if place.name != seat.name and not (place.came_late or game.changed_hands):
                late, renamed = (
                    replace(place, came_late=True, wins=0),
                    replace(place, name=seat.name),
                )
                places[player] = late if self.is_over else renamed
        self._seating.places = tuple(places)

    def follow_turn(self) -> None:
        """Pick pairs for whoever is to play, if they have asked for that."""
        wanted = self._seating.places[self.referee.table.player].pick_pairs
        if wanted != self.referee.preferences.pick_pairs:
            self.referee.prefer(Preferences(pick_pairs=wanted))

    def _obey(self, guest: Guest, request: Play) -> bool:
        """Pass a request to the referee, and return whether that has moved the game on."""
        referee, table = self.referee, self.referee.table
        # Real dice lie in sight of all, so any player may take a move back or roll for a computer.
        for_all = isinstance(request, Undo) or (
            isinstance(request, Face | GoOn) and not table.seat.is_person
        )
        if not (for_all or table.player in self._seating.played_by(guest)):
            raise RollholdError(f"It is {shorten(table.seat.name)}'s turn.")
        match request:
            case Move(action=action, sure=sure):
                return self.coach.move(action, sure)
            case Face(face=face):
                self._add_face(guest, face)
                return True
            case Undo():
                return self._undo(guest)
            case Pick(die=die, on=on) if (die in referee.game.picked) != on:
                referee.pick(die)
            case GoOn():
                referee.go_on()
            case AskHint() if not self._hints:
                raise RollholdError("This table plays without hints.")
            case AskHint():
                self.coach.ask_for_hint()
        return False

    def _add_face(self, guest: Guest, face: int) -> None:
        # Two people who each entered a computer's 3 and 4 would otherwise record 3 and 3.
        if self.referee.view().entered and guest.id != self._enterer:
            raise RollholdError("Another player is entering this roll.")
        self._enterer = guest.id
        self.referee.add_face(face)
        if refusal := self.referee.view().refusal:
            self.referee.dismiss()
            raise RollholdError(f"That {face} was not entered. {refusal}")

    def _undo(self, guest: Guest) -> bool:
        before, own = self.referee.view(), self._seating.played_by(guest)
        if not self.referee.undo():
            return False
        owner = self.referee.table.player
        name = self._seating.places[owner if owner in own else own[0]].name
        whose = "their" if owner in own else f"{shorten(before.game.names[owner], 12)}'s"
        self.undone = f"{shorten(name, 12)} undid {whose} {_latest_entry(before)}."
        return True


def _latest_entry(view: View) -> str:
    """Describe what an undo would take back: "roll of 3 and 4", say."""
    if view.entered:
        return f"last die, a {view.entered[-1]}"
    move = view.game.moves[-1]
    return f"roll of {listed(move.faces)}" if move.is_roll else words_for(view.game.rules).stop
