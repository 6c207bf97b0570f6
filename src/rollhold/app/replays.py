"""Sets up games that start part-way through: from the strategy map, or from a review."""

from rollhold.games import Position
from rollhold.games.rolls_to import rolls_to
from rollhold.play.game import Game, LiveGame, Seat
from rollhold.play.names import default_name


def play_from(game: Game, position: Position) -> LiveGame:
    """Set up a game between two of the same players, in which given dice have led to a position."""
    me = next((seat for seat in game.seats if seat.is_person), Seat(default_name(0)))
    seats = me, next(seat for seat in game.seats if seat != me)
    moves = tuple(step.move for step in rolls_to(game.rules, position))
    scores = position.mine, position.theirs
    return LiveGame(Game(game.rules, seats, scores=scores, given_dice=True, moves=moves))


def try_again(game: Game, move: int) -> LiveGame:
    """Set up a copy of a game as it was just before one of its moves, with new dice to come."""
    # The earlier moves are marked as helped, so that no decision is counted twice.
    steps = game.replay()[: move - 1]
    moves = tuple(step.move._replace(helped=step.before.has_choice) for step in steps)
    copy = Game(game.rules, game.seats, game.first, game.scores, given_dice=True, moves=moves)
    return LiveGame(copy)
