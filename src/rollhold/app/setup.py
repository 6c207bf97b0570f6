"""Sets up new games, and remembers how each kind was last set up."""

from collections.abc import Sequence
from dataclasses import replace

from rollhold.errors import RollholdError
from rollhold.games import GAMES, rules_for
from rollhold.games.rolls_to import rolls_to
from rollhold.games.rules import Position, Rules, Scores
from rollhold.play.game import Game, Seat
from rollhold.play.names import new_name, usual_name
from rollhold.play.table import with_dice
from rollhold.players import LEVELS, STAND_IN, computer_seat
from rollhold.storage.store import Store


def set_up(
    rules: Rules,
    names: Sequence[str] = (),
    computer: str | None = None,
    scores: Scores = (0, 0),
) -> Game:
    """With fewer than two names and no computer, the game's usual opponent plays."""
    if len(names) > 2:
        raise RollholdError(f"A game has two players, so give at most two names, not {len(names)}.")
    if len(names) == 2 and computer is not None:
        raise RollholdError("Two names are two people. Give one name to play the computer.")
    if len(names) < 2 and computer is None:
        computer = GAMES[rules.name].opponent
    one, two = (Seat(new_name(names[p]) if p < len(names) else usual_name(p)) for p in (0, 1))
    two = two if computer is None else computer_seat(computer, rules)
    return Game(rules, (one, two), scores=scores)


def rematch(game: Game) -> Game:
    return Game(game.rules, game.seats, first=1 - game.first, scores=game.scores)


def play_from(game: Game, position: Position) -> Game:
    """A new game between the same players, in which given dice have led to the position."""
    moves = tuple(step.move for step in rolls_to(game.rules, position))
    there = Game(game.rules, game.seats, scores=(position.mine, position.theirs), moves=moves)
    return with_dice(there, None, [face for move in moves for face in move.faces])


def remember_setup(store: Store, game: Game) -> None:
    rules = game.rules
    setup = {
        "target": rules.target,
        "variant": rules.variant,
        "names": game.names,
        "computer": game.seats[1].computer,
        "bot_path": game.seats[1].bot_path,
        "scores": game.scores,
    }
    store.keep_setting(f"setup {rules.name}", setup)
    store.keep_setting("game", rules.name)


def usual_game(store: Store, kind: str | None = None) -> Game:
    """Like `last_setup`, but from 0 to 0: a handicap is never applied unasked."""
    return replace(last_setup(store, kind), scores=(0, 0))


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
        one, two = setup["names"]
        seats = Seat(one), Seat(two, setup["computer"], setup["bot_path"])
        rules = rules_for(kind, setup["target"], setup["variant"])
        return Game(rules, seats, scores=setup["scores"])
    except (ValueError, TypeError, KeyError):  # there is none yet, or it is damaged
        return None
