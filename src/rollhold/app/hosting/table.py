"""One table for guests: first its settings and seats, and then its game."""

import json
import time
from collections.abc import Collection
from dataclasses import replace
from typing import Any

from rollhold.app.coach import Coach
from rollhold.app.hosting.places import Place, free_places, place_named
from rollhold.app.hosting.requests import Request
from rollhold.app.opening import open_game
from rollhold.app.preferences import Preferences
from rollhold.app.referee import Referee
from rollhold.app.reviews import QUICK_TARGET
from rollhold.app.setup import rematch
from rollhold.errors import RollholdError
from rollhold.games import GAMES, rules_for
from rollhold.games.rules import SEAT_COUNTS, TARGETS, Action
from rollhold.games.words import listed
from rollhold.play.game import Game, LiveGame, Seat
from rollhold.play.names import COMPUTER, name_key, new_name, shorten
from rollhold.players import LEVELS, STAND_IN
from rollhold.storage.hosted import save_hosted
from rollhold.storage.store import Store, Stored

HIGHEST_TARGET = QUICK_TARGET  # so that no guest can set off a long solve


class HostedTable:
    """It takes one request at a time. `secrets` are always those of the guest who asks."""

    def __init__(self, store: Store, code: str) -> None:
        self.store, self.code = store, code
        self.rules = rules_for(next(iter(GAMES)))
        self.hints = self.real_dice = False
        self.places: list[Place] = []
        self.coach: Coach | None = None
        self.undos = 0
        self._picking, self._last_moment = False, ""

    @property
    def referee(self) -> Referee | None:
        return self.coach.referee if self.coach else None

    @property
    def moment(self) -> str:
        """Each move names the moment that it answers, so one that is late or repeated is known."""
        game = self.referee.game if self.referee else None
        return f"{game.id} {len(game.moves)} {self.undos}" if game else ""

    def owned(self, secrets: Collection[str]) -> list[int]:
        return [player for player, place in enumerate(self.places) if place.secret in secrets]

    def leads(self, secrets: Collection[str]) -> bool:
        """The table's maker chooses its settings or, once they have gone, the next to have come."""
        here = (place for place in self.places if place.secret and not place.is_away)
        return next((place.secret in secrets for place in here), False)

    def plays(self, secrets: Collection[str]) -> bool:
        return bool(self.referee and self.referee.table.player in self.owned(secrets))

    def handle(self, request: Request, secrets: Collection[str]) -> None:
        """Raises RollholdError for what this guest may not do."""
        if request.verb == "join":
            self._join(request)
        elif not self.owned(secrets):
            raise RollholdError("Only the players at this table can do that.")
        elif request.verb in ("leave", "give", "prefer"):
            self._change_place(request, secrets)
        elif self.coach is None:
            self._set_up(request, secrets)
        elif request.verb == "start" or request.get("at", str) != self.moment:
            return  # sent twice, or overtaken: the guest is about to see why
        elif not self._play(self.coach, request, secrets):
            return
        self.follow_turn()
        save_hosted(self.store, self.code, self._state())

    def follow_turn(self) -> None:
        """Start timing whoever is to play, and pick their pairs if they have asked for that."""
        if self.referee:
            table = self.referee.table
            if self.moment != self._last_moment:
                self._last_moment = self.moment
                for player, place in enumerate(self.places):
                    is_due = table.winner is None and player == table.player
                    place.due_since = time.monotonic() if is_due else None
            wanted = self.places[table.player].pick_pairs
            if wanted != self._picking:
                self._picking = wanted
                self.referee.prefer(Preferences(pick_pairs=wanted))

    def _join(self, request: Request) -> None:
        if self.owned([request.secret]):
            return  # sent twice
        place = Place(Seat(new_name(request.get("name", str))), request.secret)
        named, free = place_named(self.places, place.seat.name), free_places(self.places)
        if named is not None and (self.referee is None or named not in free):
            name = shorten(place.seat.name)
            raise RollholdError(f"Someone here is already called {name}. Choose another name.")
        if self.referee is None:
            self._add(place)
            return
        wanted = place_named(self.places, request.get("seat", str)) if request.has("seat") else None
        player = next((each for each in (named, wanted, *free) if each is not None), None)
        if player is None or player not in free:
            raise RollholdError("This game has started, and that seat is not free. You can watch.")
        self._reseat(player, place)

    def _add(self, place: Place) -> None:
        if len(self.places) == SEAT_COUNTS[-1]:
            raise RollholdError("The last seat has just been taken. You can watch.")
        self.places.append(place)

    def _reseat(self, player: int, place: Place) -> None:
        assert self.referee
        if self.referee.table.winner is None:  # a finished game keeps those who played it
            self.referee.reseat(player, place.seat)
        self._last_moment = ""
        self.places[player] = place

    def _change_place(self, request: Request, secrets: Collection[str]) -> None:
        if request.verb == "prefer":
            for player in self.owned(secrets):
                self.places[player].pick_pairs = request.get("pick_pairs", bool)
            return
        if (found := place_named(self.places, request.get("name", str))) is None:
            return
        player, place, name = found, self.places[found], self.places[found].seat.name
        removable = self.referee is None and place.seat.computer and self.leads(secrets)
        if not (place.secret in secrets or place.is_away or place.is_open or removable):
            raise RollholdError(f"{shorten(name)} is still here.")
        if self.referee is None:
            del self.places[player]
        else:
            level = STAND_IN if request.verb == "give" else None
            self._reseat(player, Place(Seat(name, level), is_open=True))

    def _set_up(self, request: Request, secrets: Collection[str]) -> None:
        if not self.leads(secrets):
            raise RollholdError("Only the table's maker can do that.")
        match request.verb:
            case "game":
                self.rules = rules_for(request.get("value", str))
            case "variant":
                self.rules = replace(self.rules, variant=request.get("value", str))
            case "target":
                if not TARGETS[0] <= request.get("value", int) <= HIGHEST_TARGET:
                    raise RollholdError(
                        f"Here the target runs from {TARGETS[0]} to {HIGHEST_TARGET}."
                    )
                self.rules = replace(self.rules, target=request.get("value", int))
            case "hints":
                self.hints = request.get("value", bool)
            case "real_dice":
                self.real_dice = request.get("value", bool)
            case "computer":
                self._add_computer(request.get("value", str))
            case "start":
                if len(self.places) == 1:
                    self._add_computer(STAND_IN)
                self._open(self._new_game())
            case _:
                raise RollholdError("The game has not started.")

    def _add_computer(self, level: str) -> None:
        if level not in LEVELS:  # and so never a bot's file
            raise RollholdError(f"The computer's levels are {listed(LEVELS)}.")
        taken = {place.seat.key for place in self.places}
        names = [COMPUTER, *(f"{COMPUTER} {number}" for number in range(2, 9))]
        self._add(Place(Seat(next(name for name in names if name_key(name) not in taken), level)))

    def _new_game(self, first: int = 0, **live: Any) -> LiveGame:
        seats = tuple(place.seat for place in self.places)
        return LiveGame(
            Game(self.rules, seats, first, real_dice=self.real_dice), hosted=True, **live
        )

    def _open(self, live: LiveGame, number: int | None = None) -> None:
        self.coach = Coach(open_game(self.store, live, number), tips=False)
        self._picking = False

    def _play(self, coach: Coach, request: Request, secrets: Collection[str]) -> bool:
        """Say whether the table's own state has changed. The referee saves the game's."""
        referee = coach.referee
        if request.verb == "rematch" and referee.table.winner is not None:
            referee.close()
            again = rematch(referee.table)
            self._open(self._new_game(first=again.game.first, series=again.series))
            return True
        # Real dice lie in sight of all, so any player may take a move back or roll for a computer.
        if request.verb == "undo":
            self.undos += referee.undo()
            return True
        for_all = request.verb in ("enter", "go_on") and not referee.table.seat.is_person
        if not (for_all or self.plays(secrets)):
            raise RollholdError(f"It is {shorten(referee.table.seat.name)}'s turn.")
        match request.verb:
            case "roll" | "stop":
                coach.move(Action(request.verb), request.get("sure", bool))
            case "pick":
                if (request.get("die", int) in referee.game.picked) != request.get("on", bool):
                    referee.pick(request.get("die", int))
            case "enter":
                referee.enter(request.get("faces", str))
            case "go_on":
                referee.go_on()
            case "hint" if self.hints:
                coach.ask_for_hint()
            case _:
                raise RollholdError("That cannot be done at this table now.")
        self.follow_turn()
        return False

    def _state(self) -> str:
        live = self.referee.table.live if self.referee else None
        return json.dumps(
            {
                "rules": [self.rules.name, self.rules.target, self.rules.variant],
                "choices": [self.hints, self.real_dice, self.undos],
                "places": [
                    [p.seat.name, p.seat.computer, p.secret, p.is_open, p.pick_pairs]
                    for p in self.places
                ],
                # Enough to make the game again, as it is not stored until its first roll.
                "game": live
                and {
                    "id": live.game.id,
                    "stream": live.stream,
                    "first": live.game.first,
                    "series": live.series,
                },
            }
        )

    def restore(self, text: str) -> None:
        state = json.loads(text)
        self.rules = rules_for(*state["rules"])
        self.hints, self.real_dice, self.undos = state["choices"]
        self.places = [Place(Seat(name, level), *rest) for name, level, *rest in state["places"]]
        if saved := state["game"]:
            live = self._new_game(saved["first"], stream=saved["stream"], series=saved["series"])
            live = replace(live, game=replace(live.game, id=saved["id"]))
            number, live = self.store.reload(Stored(0, live))
            self._open(live, number or None)
            self.follow_turn()
