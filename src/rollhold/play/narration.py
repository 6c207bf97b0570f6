"""Sentences about a game in progress."""

from rollhold.games import words_for
from rollhold.games.rules import Scores, Step
from rollhold.play.game import Game
from rollhold.play.names import short
from rollhold.play.table import Table


def what_happened(game: Game, step: Step) -> str:
    return words_for(game.rules).happened(step, short(game.names[step.player]))


def what_now(table: Table) -> str:
    """What can be done now, or who has won."""
    if (winner := table.winner) is not None:
        name, won = short(table.game.names[winner]), table.scores[winner]
        if len(table.scores) > 2:
            return f"{name} wins, with {won}!"
        return f"{name} wins, {won} to {table.scores[1 - winner]}!"
    name = short(table.seat.name)
    if not table.seat.is_person:
        return "" if table.can_stop else f"{name} to play."
    if not table.can_stop:
        return f"{name} to play: roll{', and enter the faces' if table.game.real_dice else ''}."
    return words_for(table.rules).options(table.state, table.game.picked)


def series_wins(table: Table) -> Scores:
    """Each seat's wins over a run of rematches, with this game's if it is over."""
    before = table.game.series or (0,) * len(table.scores)
    return tuple(wins + (player == table.winner) for player, wins in enumerate(before))


def series_tally(table: Table) -> str:
    """Nothing, until there has been a rematch."""
    wins = zip(table.game.names, series_wins(table), strict=True)
    tally = ", ".join(f"{short(name, 12)} {won}" for name, won in wins)
    return f"Series: {tally}" if any(table.game.series) else ""
