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
    if not any(table.live.series):
        return ""
    wins = zip(table.game.names, series_wins(table), strict=True)
    scores = (f"{shorten(name, 12)} {won}" for name, won in wins)
    return f"Series: {', '.join(scores)}"


def standings(game: Game, steps: Sequence[Step]) -> list[int]:
    """List the seats from first place to last: by score or, in Sevens, by who stayed in longest."""
    scores = (steps[-1].after if steps else game.start).scores
    if game.rules.target_wins:
        return sorted(range(len(scores)), key=lambda player: -scores[player])
    still_in = sorted(game.rules.still_in(scores), key=scores.__getitem__)
    latest_first = dict.fromkeys(step.player for step in reversed(steps))
    return still_in + [player for player in latest_first if player not in still_in]


def story(game: Game, steps: Sequence[Step]) -> list[str]:
    """Tell of a larger game's best turn and its worst luck. A game for two has its verdict."""
    ends = [step for step in steps if step.ends_turn]
    if len(game.seats) == 2 or not ends:
        return []

    def name(step: Step) -> str:
        return shorten(game.names[step.player])

    if game.rules.target_wins:
        best = max(ends, key=lambda step: step.gain)
        lines = [f"The biggest round was {name(best)}'s {best.gain}."]
        losses = [(step.before.points - step.gain, step) for step in ends if step.loses_round]
        luck = "lost {} to one roll"
    else:
        best = min(ends, key=lambda step: step.gain)
        lines = [f"The best turn was {name(best)}'s {best.gain}."]
        losses = [(step.gain, step) for step in ends if not step.before.dice_left]
        luck = "was left with {} and no pair"
    points, worst = max(losses, key=lambda each: each[0], default=(0, best))
    if points:
        lines.append(f"{name(worst)} had the worst luck, and {luck.format(points)}.")
    return [" ".join(lines)]


def standings_title(game: Game) -> str:
    return "Standings" if game.rules.target_wins else "Standings, by who stayed in longest"


def standings_line(game: Game, steps: Sequence[Step]) -> str:
    scores = (steps[-1].after if steps else game.start).scores
    places = (f"{shorten(game.names[at])} {scores[at]}" for at in standings(game, steps))
    return f"{standings_title(game)}: {', '.join(places)}."
