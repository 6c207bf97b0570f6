"""The game on a hosted table: who may make which move, and what to do with a late request."""

from msgspec.structs import replace

from rollhold.app.coach import Coach
from rollhold.app.hosting.guests import Guest
from rollhold.app.hosting.moments import moment_of
from rollhold.app.hosting.requests import AskHint, Enter, GoOn, Move, Pick, Play, Undo
from rollhold.app.hosting.seating import Seating
from rollhold.app.preferences import Preferences
from rollhold.app.referee import Referee
from rollhold.errors import RollholdError
from rollhold.games import Action, Faces, listed, words_for
from rollhold.play.names import shorten


class HostedGame:
    """Passes guests' moves to the referee."""

    def __init__(self, referee: Referee, seating: Seating, hints: bool) -> None:
        self.referee, self.coach = referee, Coach(referee, tips=False)
        self._seating, self._hints = seating, hints
        self._undone = "", ""  # the moment after the latest undo, and a sentence about it

    @property
    def moment(self) -> str:
        return moment_of(self.referee.table.live)

    @property
    def undone(self) -> str:
        """Who has just taken back what, if anyone has."""
        moment, sentence = self._undone
        return sentence if moment == self.moment else ""

    @property
    def is_over(self) -> bool:
        return self.referee.table.winner is not None

    def handle(self, guest: Guest, request: Play) -> None:
        """Obey a player. Raise RollholdError if it is not theirs to ask."""
        if request.at != self.moment:
            return  # sent twice, or overtaken: the guest is about to see why
        referee, table = self.referee, self.referee.table
        # Real dice lie in sight of all, so any player may take a move back or roll for a computer.
        for_all = isinstance(request, Undo) or (
            isinstance(request, Enter | GoOn) and not table.seat.is_person
        )
        if not (for_all or table.player in self._seating.played_by(guest)):
            raise RollholdError(f"It is {shorten(table.seat.name)}'s turn.")
        match request:
            case Move(action=action, sure=sure):
                self.coach.move(action, sure)
            case Enter(faces=faces):
                self._enter(faces)
            case Undo():
                self._undo(guest)
            case Pick(die=die, on=on) if (die in referee.game.picked) != on:
                referee.pick(die)
            case GoOn():
                referee.go_on()
            case AskHint() if not self._hints:
                raise RollholdError("This table plays without hints.")
            case AskHint():
                self.coach.ask_for_hint()

    def play_due_move(self, moment: str) -> None:
        """Make the automatic move that was due at a moment, unless the game has moved on."""
        if moment == self.moment and self.referee.view().due:
            self.referee.play(self.referee.think())

    def take_seats(self) -> None:
        """If any seat has changed hands, go on with its new player."""
        seats = tuple(place.seat for place in self._seating.places)
        if seats != self.referee.table.seats:
            self.referee.reseat(seats)

    def mend_names(self) -> None:
        """Repair a table saved in store format 2, where a seat's name may differ from the game's.

        If the game is over, we assume that a newcomer took the seat afterwards, and mark it so.
        Otherwise the host has renamed the player, and the seat takes the name that the game has.
        """
        game, places = self.referee.game, list(self._seating.places)
        for player, (place, seat) in enumerate(zip(places, game.seats, strict=True)):
            is_explained = place.came_late or seat.computer or game.changed_hands
            if place.name != seat.name and not is_explained:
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

    def _enter(self, faces: Faces) -> None:
        referee = self.referee
        # The roll may come before the computer has said that it wants one, as after a restart.
        is_computers = referee.game.real_dice and not (self.is_over or referee.table.seat.is_person)
        if is_computers and referee.think() is Action.ROLL:
            referee.play(Action.ROLL)
        if not referee.enter(faces):
            refusal = referee.view().refusal
            referee.dismiss()
            raise RollholdError(refusal)

    def _undo(self, guest: Guest) -> None:
        game, own = self.referee.game, self._seating.played_by(guest)
        if self.referee.undo():
            owner, move = self.referee.table.player, game.moves[-1]
            name = self._seating.places[owner if owner in own else own[0]].name
            whose = "their" if owner in own else f"{shorten(game.names[owner], 12)}'s"
            what = f"roll of {listed(move.faces)}" if move.is_roll else words_for(game.rules).stop
            self._undone = self.moment, f"{shorten(name, 12)} undid {whose} {what}."
