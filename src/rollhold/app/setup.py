"""Sets up new games, and remembers how each kind of game was last set up."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from rollhold.errors import RollholdError
from rollhold.games import GAMES, Rules, rules_for, words_for
from rollhold.play.game import Game, LiveGame, Seat, with_person_renamed
from rollhold.play.names import COMPUTER, default_name, name_key, new_name
from rollhold.play.narration import series_wins
from rollhold.play.table import Table
from rollhold.players import LEVELS, STAND_IN, computer_seat
from rollhold.storage.settings import Setting, setup_of
from rollhold.storage.store import Store

LAST_KIND = Setting("game", "pig", lambda name: rules_for(name).name)  # Pig or Sevens


class SeatChoice(NamedTuple):
    """Who a user wants in a seat. With no name, the seat gets a default one."""

    name: str = ""
    computer: str | None = None  # a level, or the path of a bot


def seats_for(rules: Rules, choices: Sequence[SeatChoice]) -> tuple[Seat, ...]:
    """Make the seats."""
    seats = []
    for (name, computer), default in zip(choices, default_names(choices), strict=True):
        name = new_name(name or default)
        seats.append(Seat(name) if computer is None else computer_seat(computer, rules, name))
    return tuple(seats)


def default_names(choices: Sequence[SeatChoice]) -> list[str]:
    """Return the name that each seat gets if it is given none. Several computers are numbered."""
    computers = [player for player, choice in enumerate(choices) if choice.computer is not None]
    names = [default_name(player) for player in range(len(choices))]
    for number, player in enumerate(computers, start=1):
        names[player] = f"{COMPUTER} {number}" if len(computers) > 1 else COMPUTER
    return names


def against_the_computer(game: Game) -> tuple[Seat, ...] | None:
    """Return the seats with the computer in the second, if nobody seems to be sitting there."""
    if game.seats[1:] != (Seat(default_name(1)),) or game.seats[0].key == name_key(COMPUTER):
        return None
    steps = game.replay()
    if any(step.player == 1 or step.after.winner is not None for step in steps):
        return None
    return game.seats[0], Seat(COMPUTER, STAND_IN)


def set_up(
    rules: Rules, names: Sequence[str] = (), computers: Sequence[str] = (), **settings: Any
) -> Game:
    """Make a game with people first, and then computers.

    There is always one person. A player who would be alone gets the game's default opponent.
    """
    choices = [SeatChoice(new_name(name)) for name in names] or [SeatChoice()]
    choices += [SeatChoice(computer=computer) for computer in computers]
    if len(choices) == 1:
        choices.append(SeatChoice(computer=GAMES[rules.name].opponent))
    return Game(rules, seats_for(rules, choices), **settings)


def variant_choices(rules: Rules) -> list[tuple[str, str]]:
    """List each variant with a label for a menu."""
    return [
        (variant, f"{variant}: {words_for(replace(rules, variant=variant)).variant_in_brief()}")
        for variant in rules.variants
    ]


def rematch(table: Table) -> LiveGame:
    """Set up the same game again. The next player starts, and the series goes on."""
    old = table.game
    first = (old.first + 1) % len(old.seats)
    game = Game(old.rules, old.seats, first, old.scores, real_dice=old.real_dice)
    return LiveGame(game, series=series_wins(table))


def remember_setup(store: Store, game: Game) -> None:
    store.save_setting(setup_of(game.rules.name), game)
    store.save_setting(LAST_KIND, game.rules.name)


def rename_in_setup(store: Store, kind: str, old: str, new: str) -> None:
    """Call a person by another name in the next game of a kind, unless that name is in it."""
    with suppress(RollholdError):
        remember_setup(store, with_person_renamed(last_setup(store, kind), old, new))


def default_game(store: Store, kind: str | None = None) -> Game:
    """Return `last_setup`, but with every score at 0. A handicap is never applied unasked."""
    return replace(last_setup(store, kind), scores=())


def last_setup(store: Store, kind: str | None = None) -> Game:
    """Return a new game set up like the last one of a kind, by default the kind last played.

    The first game of a kind takes its players from another kind.
    """
    kind = kind or store.setting(LAST_KIND)
    if game := store.setting(setup_of(kind)):
        return game
    for name in GAMES:
        if other := store.setting(setup_of(name)):
            return Game(rules_for(kind), tuple(map(_for_any_game, other.seats)))
    return set_up(rules_for(kind))


def _for_any_game(seat: Seat) -> Seat:
    """Return the seat, but with a standard level in place of a player made for one game."""
    return seat if seat.is_person or seat.computer in LEVELS else Seat(seat.name, STAND_IN)
