"""Sentences about a game in progress."""

from collections.abc import Sequence

from rollhold.games import Scores, Step, words_for
from rollhold.play.game import Game
from rollhold.play.names import shorten
from rollhold.play.table import Table


def what_happened(game: Game, step: Step) -> str:
    """Tell what a move did, in a sentence."""
    return words_for(game.rules).happened(step, shorten(game.names[step.player]))


def what_now(table: Table) -> str:
    """Say what can be done now, or who has won."""
    if (winner := table.winner) is not None:
        name, won = shorten(table.game.names[winner]), table.scores[winner]
        if len(table.scores) > 2 and not table.rules.target_wins:
            return f"{name} wins, as the last one in!"
        if len(table.scores) > 2:
            return f"{name} wins, with {won}!"
        return f"{name} wins, {won} to {table.scores[1 - winner]}!"
    name = shorten(table.seat.name)
    if not table.seat.is_person:
        return "" if table.can_stop else f"{name} to play."
    if not table.can_stop:
        return f"{name} to play: roll{', and enter the faces' if table.game.real_dice else ''}."
    return words_for(table.rules).options(table.state, table.game.picked)


def series_wins(table: Table) -> Scores:
    """Count each seat's wins over a run of rematches, including this game if it is over."""
    wins = list(table.live.series) or [0] * len(table.scores)
    if table.winner is not None:
        wins[table.winner] += 1
    return tuple(wins)


def series_tally(table: Table) -> str:
    """Return the score in the series, as a line. It is empty until there has been a rematch."""
    return tally(table.game.names, series_wins(table)) if any(table.live.series) else ""


def tally(names: Sequence[str], wins: Sequence[int]) -> str:
    scores = (f"{shorten(name, 12)} {won}" for name, won in zip(names, wins, strict=True))
    return f"Series: {', '.join(scores)}"


def standings(game: Game, steps: Sequence[Step]) -> list[int]:
    """List the seats from first place to last: by score or, in Sevens, by who stayed in longest."""
    scores = (steps[-1].after if steps else game.start).scores
    if game.rules.target_wins:
        return sorted(range(len(scores)), key=lambda player: -scores[player])
    still_in = sorted(game.rules.still_in(scores), key=scores.__getitem__)
    latest_first = dict.fromkeys(step.player for step in reversed(steps))
    return still_in + [player for player in latest_first if player not in still_in]


def standings_title(game: Game) -> str:
    return "Standings" if game.rules.target_wins else "Standings, by who stayed in longest"


def standings_line(game: Game, steps: Sequence[Step]) -> str:
    scores = (steps[-1].after if steps else game.start).scores
    places = (f"{shorten(game.names[at])} {scores[at]}" for at in standings(game, steps))
    return f"{standings_title(game)}: {', '.join(places)}."
