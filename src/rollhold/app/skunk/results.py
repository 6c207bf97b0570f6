"""The results of finished games: for a pupil, for the class, and as CSV."""

import io
from collections.abc import Callable
from statistics import fmean

from rollhold.app.skunk.messages import Figures
from rollhold.games.skunk import ROUNDS, Game, places
from rollhold.solver.skunk import Verdict, verdict
from rollhold.storage.hosted import SkunkState
from rollhold.system.files import write_rows

_COLUMNS = [
    *("game", "name", "place", "total", "choices_worth", "luck"),
    *(f"{what}_{number + 1}" for number in range(ROUNDS) for what in ("sat_at", "bank")),
]


def for_pupil(state: SkunkState, player: int) -> Figures:
    return _side_by_side(state, lambda game: game.players & {player}, "Your", "Your total")


def for_class(state: SkunkState) -> Figures:
    return _side_by_side(state, lambda game: game.players, "Our", "Class average")


def _side_by_side(
    state: SkunkState, players_in: Callable[[Game], set[int]], whose: str, total: str
) -> Figures:
    """Show some players' average verdict for this game, beside that for the game before."""
    columns = {}
    for number, game in list(enumerate(state.games, 1))[-2:]:
        if verdicts := [verdict(game, player) for player in players_in(game)]:
            mean = Verdict(*map(fmean, zip(*verdicts, strict=True)))
            columns[f"Game {number}"] = _written(mean)
    labels = [
        "Best play averages",
        f"{whose} mistakes",
        f"{whose} choices were worth",
        "Luck",
        total,
    ]
    rows = [list(row) for row in zip(labels, *columns.values(), strict=True)]
    return Figures(["", *columns], rows)


def _written(parts: Verdict) -> list[str]:
    """Write a verdict's five figures, rounded so that they add up as they are shown."""
    best, choices, total = (round(each, 1) for each in (parts.best, parts.choices, sum(parts)))
    worth = best + choices
    return [
        f"{best:.1f}",
        f"{choices:z.1f}",
        f"{worth:z.1f}",
        f"{total - worth:+z.1f}",
        f"{total:zg}",
    ]


def as_csv(state: SkunkState) -> str:
    """Write a row for each pupil in each game, the best first."""
    names, rows = {pupil.number: pupil.name for pupil in state.pupils}, []
    for number, game in enumerate(state.games, 1):
        for player, place in sorted(places(game.scores()).items(), key=lambda pair: pair[1]):
            banks, (best, choices, luck) = game.banks(player), verdict(game, player)
            row = [number, names[player], place, banks[-1]]
            row += [round(best + choices, 2), round(luck, 2)]
            for each, bank in zip(game.rounds, banks[1:], strict=True):
                row += [each.sat_at(player), bank if player in each.sat else None]
            rows.append(row)
    text = io.StringIO()
    write_rows(text, _COLUMNS, rows)
    return text.getvalue()
