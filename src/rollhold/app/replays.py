"""Sets up games that start part-way through: from the strategy map, or from a review."""

from rollhold.app.referee import Referee
from rollhold.games import Position
from rollhold.games.rolls_to import rolls_to
from rollhold.play.game import Game, LiveGame, Seat
from rollhold.play.names import default_name
from rollhold.storage.saved_table import SavedTable


def play_from(game: Game, position: Position) -> LiveGame:
    """Set up a new game that starts in a position, for the first person of `game` and a rival.

    The game begins with scripted rolls, which build up the position's points for this turn.
    """
    me = next((seat for seat in game.seats if seat.is_person), Seat(default_name(0)))
    seats = me, next(seat for seat in game.seats if seat != me)
    moves = tuple(step.move for step in rolls_to(game.rules, position))
    scores = position.mine, position.theirs
    return LiveGame(Game(game.rules, seats, scores=scores, given_dice=True, moves=moves))


def try_again(game: Game, move: int) -> Referee:
    """Start a copy of a game from just before one of its moves, with new dice. It is not stored."""
    copy = Game(game.rules, game.seats, game.first, game.scores, moves=game.moves[: move - 1])
    return Referee(SavedTable(None, LiveGame(copy)))
