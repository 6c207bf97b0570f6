"""Sets up a new game from a user's choices."""

from collections.abc import Sequence
from dataclasses import replace

from rollhold.errors import RollholdError
from rollhold.game import COMPUTER, PEOPLE, Game
from rollhold.games import GAMES
from rollhold.games.rules import Rules, Scores
from rollhold.players import with_computer


def line_up(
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
    one, two = [*names, *PEOPLE[len(names) :]]
    game = Game(rules, (one, two if computer is None else COMPUTER), scores=scores)
    return game if computer is None else with_computer(game, computer)


def same_players(game: Game) -> Game:
    """A new game with the same settings, and fresh dice."""
    return Game(game.rules, game.names, game.computer, scores=game.scores, bot_path=game.bot_path)


def rematch(game: Game) -> Game:
    return replace(same_players(game), first=1 - game.first)
