"""The sample output on Pig's page."""

from collections.abc import Iterable

from rollhold.games.dice import Faces, random_faces
from rollhold.games.pig.rules import PigRules
from rollhold.grading.handouts.pig.model import PigModel


class _ShowingDice(PigModel):
    """A model that also prints the dice, at the start of each roll's line."""

    def roll(self, places: Iterable[int]) -> Faces:
        one, two = faces = super().roll(places)
        self.printed += f"Dice: {one} {two}   "
        return faces


def sample_output(target: int, hold_at: int) -> list[str]:
    """Play a whole game as autoGame does. Return what each turn prints, and then the ending."""
    game, turns = _ShowingDice(PigRules(target), hold_at), []
    game.faces = random_faces(seed=3)
    while not (game.playerWon() or game.computerWon()):
        game.printed = ""
        if game.isPlayerTurn():
            game.playerTurn()
        else:
            game.computerTurn()
        turns.append(game.printed)
    winner = "The player" if game.playerWon() else "The computer"
    return [*turns, f"{winner} wins!\nTurns taken: {len(turns)}"]
