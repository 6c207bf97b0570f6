"""Sets up new games, and remembers how each kind was last set up."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from rollhold.errors import RollholdError
from rollhold.games import GAMES, rules_for, words_for
from rollhold.games.rolls_to import rolls_to
from rollhold.games.rules import Position, Rules
from rollhold.play.game import Game, Seat, with_person_renamed
from rollhold.play.names import COMPUTER, new_name, usual_name
from rollhold.play.narration import series_wins
from rollhold.play.table import Table, with_dice
from rollhold.players import LEVELS, STAND_IN, computer_seat
from rollhold.storage.store import Store


class Sitter(NamedTuple):
    """Who a user wants in a seat. With no name, they get a usual one."""

    name: str = ""
    computer: str | None = None  # a level, or the path of a bot


def seats_for(rules: Rules, sitters: Sequence[Sitter]) -> tuple[Seat, ...]:
    computers = [player for player, sitter in enumerate(sitters) if sitter.computer is not None]
    seats = []
    for player, (name, computer) in enumerate(sitters):
        if computer is None:
            seats.append(Seat(new_name(name or usual_name(player))))
        else:
            number = f" {computers.index(player) + 1}" if len(computers) > 1 else ""
            seats.append(computer_seat(computer, rules, COMPUTER + number))
    return tuple(seats)


def set_up(
    rules: Rules, names: Sequence[str] = (), computers: Sequence[str] = (), **settings: Any
) -> Game:
    """People first, and at least one. Whoever is alone gets the game's usual opponent."""
    sitters = [Sitter(new_name(name)) for name in names] or [Sitter()]
    sitters += [Sitter(computer=computer) for computer in computers]
    if len(sitters) == 1:
        sitters.append(Sitter(computer=GAMES[rules.name].opponent))
    return Game(rules, seats_for(rules, sitters), **settings)


def variant_choices(rules: Rules) -> list[tuple[str, str]]:
    """Each variant, with a label that says what it is."""
    return [
        (variant, f"{variant}: {words_for(replace(rules, variant=variant)).variant_in_brief()}")
        for variant in rules.variants
    ]


def rematch(game: Game) -> Game:
    """The start goes round, and the winner's tally goes up."""
    return Game(
        game.rules,
        game.seats,
        first=(game.first + 1) % len(game.seats),
        scores=game.scores,
        real_dice=game.real_dice,
        series=series_wins(Table(game)),
        hosted=game.hosted,
    )


def play_from(game: Game, position: Position) -> Game:
    """A new game between two of the same players, in which given dice led to the position."""
    me = next((seat for seat in game.seats if seat.is_person), Seat(usual_name(0)))
    seats = me, next(seat for seat in game.seats if seat != me)
    moves = tuple(step.move for step in rolls_to(game.rules, position))
    there = Game(game.rules, seats, scores=(position.mine, position.theirs), moves=moves)
    return with_dice(there, None, [face for move in moves for face in move.faces])


def try_again(game: Game, move: int) -> Game:
    """A copy of a game from just before one of its moves, with fresh dice to come."""
    # The earlier moves are marked as helped, so that no decision is counted twice.
    steps = game.replay()[: move - 1]
    moves = tuple(step.move._replace(helped=step.before.has_choice) for step in steps)
    copy = Game(game.rules, game.seats, first=game.first, scores=game.scores, moves=moves)
    return with_dice(copy, None, [face for each in moves for face in each.faces])


def remember_setup(store: Store, game: Game) -> None:
    _keep_setup(store, game)
    store.keep_setting("game", game.rules.name)


def rename_in_setups(store: Store, old: str, new: str) -> None:
    for game in filter(None, (_recall(store, kind) for kind in GAMES)):
        with suppress(RollholdError):  # both are in it
            _keep_setup(store, with_person_renamed(game, old, new))


def _keep_setup(store: Store, game: Game) -> None:
    setup = {
        "target": game.rules.target,
        "variant": game.rules.variant,
        "seats": [[seat.name, seat.computer, seat.bot_path] for seat in game.seats],
        "scores": game.scores,
        "real_dice": game.real_dice,
    }
    store.keep_setting(f"setup {game.rules.name}", setup)


def usual_game(store: Store, kind: str | None = None) -> Game:
    """Like `last_setup`, but from 0 to 0: a handicap is never applied unasked."""
    return replace(last_setup(store, kind), scores=())


def last_setup(store: Store, kind: str | None = None) -> Game:
    """A new game set up like the last one of its kind: by default, of the kind last played.

    The first game of a kind borrows the players of the other.
    """
    if kind is None:
        last = str(store.setting("game"))
        kind = last if last in GAMES else next(iter(GAMES))
    if game := _recall(store, kind):
        return game
    for other in filter(None, (_recall(store, name) for name in GAMES if name != kind)):
        return Game(rules_for(kind), tuple(map(_for_any_game, other.seats)))
    return set_up(rules_for(kind))


def _for_any_game(seat: Seat) -> Seat:
    return seat if seat.is_person or seat.computer in LEVELS else Seat(seat.name, STAND_IN)


def _recall(store: Store, kind: str) -> Game | None:
    try:
        setup = store.setting(f"setup {kind}")
        if "seats" not in setup:  # as format 1 kept it
            one, two = setup["names"]
            setup["seats"] = [[one], [two, setup["computer"], setup["bot_path"]]]
        seats = tuple(Seat(*seat) for seat in setup["seats"])
        rules = rules_for(kind, setup["target"], setup["variant"])
        return Game(rules, seats, scores=setup["scores"], real_dice=bool(setup.get("real_dice")))
    except (ValueError, TypeError, KeyError):  # there is none yet, or it is damaged
        return None
