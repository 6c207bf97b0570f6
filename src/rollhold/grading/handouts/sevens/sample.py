"""The sample output on Sevens's page."""

from rollhold.games.dice import random_faces
from rollhold.games.sevens.rules import SevensRules
from rollhold.grading.handouts.sevens.model import SevensModel


def sample_output(target: int) -> list[str]:
    """Play a whole game as autoGame does. Return what each turn prints, and then the ending."""
    game, turns = SevensModel(SevensRules(target)), []
    game.faces = random_faces(seed=3)
    while not game.gameOver():
        player, score = (1, game.score1) if game.player1_up else (2, game.score2)
        game.printed = f"Player {player}: {score}\n"
        game.autoTurn()
        turns.append(game.printed)
    winner = 1 if game.score1 < game.score2 else 2
    scores = f"Player 1: {game.score1}\nPlayer 2: {game.score2}"
    return [*turns, f"Game over\n{scores}\nPlayer {winner} wins!"]
