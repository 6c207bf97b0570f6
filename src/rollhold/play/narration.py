"""Sentences about a game in progress."""

from rollhold.games import words_for
from rollhold.games.rules import Step
from rollhold.play.game import Game
from rollhold.play.names import short
from rollhold.play.table import Table


def what_happened(game: Game, step: Step) -> str:
    return words_for(game.rules).happened(step, short(game.names[step.player]))


def what_now(table: Table) -> str:
    """What can be done now, or who has won."""
    if (winner := table.winner) is not None:
        won, lost = table.scores[winner], table.scores[1 - winner]
        return f"{short(table.game.names[winner])} wins, {won} to {lost}!"
    name = short(table.seat.name)
    if not table.seat.is_person:
        return "" if table.can_stop else f"{name} to play."
    if not table.can_stop:
        return f"{name} to play: roll."
    return words_for(table.rules).options(table.state, table.game.picked)
