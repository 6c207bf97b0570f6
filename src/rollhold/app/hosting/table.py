"""One table for guests. It goes from its waiting room to a game, and from each game to the next."""

import os
import time

from msgspec import structs

from rollhold.app.hosting import handovers, requests, series
from rollhold.app.hosting.game import HostedGame
from rollhold.app.hosting.guests import Attendance, Guest
from rollhold.app.hosting.requests import (
    Again,
    Choose,
    SeatAction,
    SetUp,
    Start,
    TableRequest,
    Wish,
)
from rollhold.app.hosting.saver import Saver
from rollhold.app.hosting.seating import Seating
from rollhold.app.opening import open_game
from rollhold.app.reviews import QUICK_TARGET
from rollhold.errors import RollholdError
from rollhold.games import rules_for, secret_seed
from rollhold.games.rules import TARGETS
from rollhold.play.game import Game, LiveGame
from rollhold.play.names import new_name
from rollhold.players import STAND_IN
from rollhold.storage.hosted import GameStart, TableState, with_place_renamed
from rollhold.storage.store import Store, Stored

HIGHEST_TARGET = QUICK_TARGET  # so that no guest can set off a long solve


class HostedTable:
    """It takes one request at a time, and saves whatever that changes."""

    def __init__(self, store: Store, code: str, state: TableState) -> None:
        self.code, self.settings = code, state.settings
        self.seating = Seating(Attendance(), state.places, state.unread, state.doubted)
        self.seating.stirred = time.monotonic()
        self.game: HostedGame | None = None
        self.wishes: dict[int, Wish] = {}  # of the players who are ready for the next game
        self._store, self._saver = store, Saver(store, code)
        self._start: GameStart | None = None
        self._timed_moment = ""
        if state.game:
            self._open(state.game).mend_names()
            self._follow_game()

    def handle(self, guest: Guest, request: TableRequest) -> None:
        """Obey a guest. Raise RollholdError for what they may not do."""
        seating = self.seating
        if seating.leads(guest):
            seating.stirred = time.monotonic()
        match request:
            case requests.Join():
                self._join(guest, request)
            case requests.ChangeSeat(seat=seat, action=action):
                handovers.change_seat(seating, guest, seat, action)
            case requests.Answer(claim=number, agree=agree):
                handovers.answer(seating, guest, number, agree)
            case requests.Dismiss(text=text):
                handovers.dismiss(seating, guest, text)
            case _ if not seating.played_by(guest):
                raise RollholdError("Only the players at this table can do that.")
            case requests.Prefer(pick_pairs=pick_pairs):
                seating.prefer(guest, pick_pairs)
            case Choose() | requests.AddComputer() | Start():
                self._set_up(guest, request)
            case Again():
                self._wish(guest, request)
            case _ if self.game:
                self.game.handle(guest, request)
        self._settle()

    # Changes that no guest has just asked for.

    @property
    def is_waiting_on_time(self) -> bool:
        """Whether `look_round` may have something to do."""
        return bool(self.seating.claims or self.wishes)

    def look_round(self) -> None:
        """Stop waiting for the answers of players who have gone."""
        handovers.review_claims(self.seating)
        self._settle()

    def play_due_move(self, moment: str) -> None:
        if self.game:
            self.game.play_due_move(moment)
            self._settle()

    def stand_up(self, guest: Guest) -> None:
        handovers.stand_up(self.seating, guest)
        self._settle()

    def remove(self, guest: Guest) -> None:
        handovers.remove_guest(self.seating, guest)
        self._settle()

    def rename(self, old: str, new: str) -> None:
        """Follow a renaming that the host has made in the store."""
        before = self.seating.places
        self.seating.places = with_place_renamed(before, old, new)
        if self.seating.places != before:
            if self._start:
                self._open(self._start)
            self._settle()

    def put_away(self) -> None:
        """Make a last try at saving anything that is unsaved, as the server stops."""
        if self.game:
            self.game.referee.close()
        self._saver.flush(self._state)

    def close(self) -> None:
        """Close the table for good. Its game stays in the store."""
        if self.game:
            self.game.referee.close()
        self._saver.forget()

    # From one stage to the next.

    def _join(self, guest: Guest, request: requests.Join) -> None:
        seating = self.seating
        namesake = seating.find(new_name(request.name))
        if namesake is not None:
            # A seat that is theirs already keeps its wins, however they come back to it.
            actions, name = seating.actions(guest, namesake), seating.places[namesake].name
            if SeatAction.TAKE_BACK in actions:
                handovers.change_seat(seating, guest, name, SeatAction.TAKE_BACK)
                return
            if request.is_namesake and SeatAction.CLAIM in actions:
                handovers.change_seat(seating, guest, name, SeatAction.CLAIM)
                return
        if self.settings.is_closed and not (self.game or seating.owned_by(guest)):
            raise RollholdError("This table is closed to more players. You can watch.")
        handovers.join(seating, guest, request.name, request.seat)
        seating.stirred = time.monotonic()

    def _set_up(self, guest: Guest, request: SetUp) -> None:
        if self.game:
            return  # Start was sent twice, or has overtaken this
        if not self.seating.may_set_up(guest):
            raise RollholdError("Only the table's maker can do that.")
        match request:
            case Choose():
                self._choose(request)
            case requests.AddComputer(level=level):
                handovers.add_computer(self.seating, level)
            case Start(name=name, target=target):
                self._choose(Choose(target=target))
                if name.strip():
                    handovers.join(self.seating, guest, name)
                if len(self.seating.places) == 1:
                    handovers.add_computer(self.seating, STAND_IN)
                self._deal(first=0)

    def _choose(self, request: Choose) -> None:
        if request.target is not None and not TARGETS[0] <= request.target <= HIGHEST_TARGET:
            raise RollholdError(f"Here the target runs from {TARGETS[0]} to {HIGHEST_TARGET}.")
        game = self.settings.game if request.game is None else request.game
        rules_for(game, None, request.variant)  # only to refuse an unknown game or variant
        chosen = {key: value for key, value in structs.asdict(request).items() if value is not None}
        self.settings = structs.replace(self.settings, **chosen)

    def _wish(self, guest: Guest, request: Again) -> None:
        if self.game and self.game.is_over and request.at == self.game.moment:
            own = self.seating.played_by(guest)
            others = {player: wish for player, wish in self.wishes.items() if player not in own}
            self.wishes = others | (dict.fromkeys(own, request.wish) if request.wish else {})

    @property
    def still_reading(self) -> list[int]:
        """The players whom the next game is waiting for, once anyone has asked for it."""
        return [
            player
            for player, place in enumerate(self.seating.places)
            if self.wishes and place.owner and not place.computer
            if player not in self.wishes and not self.seating.is_away(player)
        ]

    @property
    def _agreed_wish(self) -> Wish | None:
        """What comes next, once all the players who are here have asked for the same."""
        wishes = {wish for at, wish in self.wishes.items() if not self.seating.is_away(at)}
        return wishes.pop() if len(wishes) == 1 and not self.still_reading else None

    def _go_on_to_next_game(self, game: HostedGame, wish: Wish) -> None:
        """Start the rematch, in which the next player is first, or go back to the waiting room."""
        seating, table = self.seating, game.referee.table
        game.referee.close()
        staying = series.for_a_rematch(seating.places, table)
        if wish is Wish.CHANGE or len(staying) < 2:
            seating.places, seating.has_started = series.for_a_new_series(seating.places), False
            self.game = self._start = None
            seating.stirred = time.monotonic()
        else:
            first = sum(not place.is_open for place in seating.places[: table.game.first + 1])
            seating.places = staying
            self._deal(first % len(staying))
        self.wishes = {}

    def _deal(self, first: int) -> None:
        self._open(GameStart(os.urandom(8).hex(), secret_seed(), first))

    def _open(self, start: GameStart) -> HostedGame:
        """Put a game on the table: as it is in the store or, if it has had no roll, a new one."""
        seating, settings = self.seating, self.settings
        seats, wins = zip(*((place.seat, place.wins) for place in seating.places), strict=True)
        game = Game(settings.rules, seats, start.first, real_dice=settings.real_dice, id=start.id)
        fresh = LiveGame(game, stream=start.stream, series=wins, hosted=True)
        number, live = self._store.reload(Stored(0, fresh))
        self.game = HostedGame(
            open_game(self._store, live, number or None), seating, settings.hints
        )
        self._start, seating.has_started = start, True
        return self.game

    # After every change.

    def _settle(self) -> None:
        """Bring the game into line with the seats, move on if everyone is ready, and save."""
        self._follow_game()
        if self.game and (wish := self._agreed_wish):
            self._go_on_to_next_game(self.game, wish)
            self._follow_game()
        self._saver.save(self._state)

    def _follow_game(self) -> None:
        """Put new players into the game, and time those whom the table is waiting for."""
        seating, game = self.seating, self.game
        if game is None:
            seating.awaited = {}
            return
        places = seating.places
        if game.is_over:  # a finished game keeps the names of those who played it
            self.wishes = {at: wish for at, wish in self.wishes.items() if places[at].owner}
            awaited = [at for at in range(len(places)) if self.wishes and at not in self.wishes]
        else:
            self.wishes = {}
            game.take_seats()
            game.follow_turn()
            awaited = [game.referee.table.player]
        since = seating.awaited if game.moment == self._timed_moment else {}
        seating.awaited = {player: since.get(player, time.monotonic()) for player in awaited}
        self._timed_moment = game.moment

    @property
    def _state(self) -> TableState:
        seating = self.seating
        return TableState(
            self.settings, seating.places, self._start, seating.unread, seating.doubted
        )
