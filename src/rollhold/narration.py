"""The line that says what just happened at a table, and what can be done now."""

from rollhold.games import words_for
from rollhold.table import Table


def short(name: str, most: int = 20) -> str:
    return name if len(name) <= most else f"{name[: most - 3].rstrip()}..."


def what_happened(table: Table) -> str:
    if not table.steps:
        return ""
    step = table.steps[-1]
    return words_for(table.rules).happened(step, short(table.game.names[step.player]))


def what_now(table: Table, automatic: bool = False) -> str:
    """`automatic` says that the player to move is not a person."""
    if table.winner is not None:
        return result(table)
    name = short(table.game.names[table.player])
    if automatic:
        return "" if table.can_stop else f"{name} to play."
    if not table.can_stop:
        return f"{name} to play: roll."
    return words_for(table.rules).options(table.state, table.game.picked)


def result(table: Table) -> str:
    assert table.winner is not None
    won, lost = table.scores[table.winner], table.scores[1 - table.winner]
    return f"{short(table.game.names[table.winner])} wins, {won} to {lost}!"
