"""Sets up new games, and remembers how each kind of game was last set up."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from rollhold.games import GAMES, Rules, rules_for, words_for
from rollhold.play.game import Game, LiveGame, Seat
from rollhold.play.names import COMPUTER, default_name, new_name
from rollhold.play.narration import series_wins
from rollhold.play.table import Table
from rollhold.players import LEVELS, STAND_IN, computer_seat
from rollhold.storage.settings import Setting, setup_of
from rollhold.storage.store import Store

LAST_KIND = Setting("game", "pig", lambda name: rules_for(name).name)  # Pig or Sevens


class SeatChoice(NamedTuple):
    """Who a user wants in a seat. A person with no name gets a default one."""

    name: str = ""
    computer: str | None = None  # a level, or the path of a bot


def seats_for(rules: Rules, choices: Sequence[SeatChoice]) -> tuple[Seat, ...]:
    """Make the seats. If there are several computers, they are numbered."""
    computers = [player for player, choice in enumerate(choices) if choice.computer is not None]
    seats = []
    for player, (name, computer) in enumerate(choices):
        if computer is None:
            seats.append(Seat(new_name(name or default_name(player))))
        else:
            number = f" {computers.index(player) + 1}" if len(computers) > 1 else ""
            seats.append(computer_seat(computer, rules, COMPUTER + number))
    return tuple(seats)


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
    for other in filter(None, (store.setting(setup_of(name)) for name in GAMES if name != kind)):
        return Game(rules_for(kind), tuple(map(_for_any_game, other.seats)))
    return set_up(rules_for(kind))


def _for_any_game(seat: Seat) -> Seat:
    """Return the seat, but with a standard level in place of a player made for one game."""
    return seat if seat.is_person or seat.computer in LEVELS else Seat(seat.name, STAND_IN)
