"""Who beat whom at one game, as a table."""

from typing import NamedTuple

from rollhold.app.statistics import Career
from rollhold.play.names import shorten

KEY = "Under each opponent: how often the player in that row came above them, and then below."


class League(NamedTuple):
    game: str
    header: list[str]
    rows: list[list[str]]  # one for each person, with the most wins first


def leagues(careers: list[Career]) -> list[League]:
    """Make a table of results for each kind of game.

    A game that only one person has played gets no table if that person has an assessment, since
    their own page of statistics then shows the same results.
    """
    found = []
    for game in dict.fromkeys(career.game for career in careers):
        people = [c for c in careers if c.game == game and c.is_person and c.games_played]
        if len(people) > 1 or (people and not people[0].assessment):
            found.append(_league(game, sorted(people, key=lambda career: -career.games_won)))
    return found


def _league(game: str, people: list[Career]) -> League:
    met = dict.fromkeys(name for career in people for name in career.against)
    opponents = list(dict.fromkeys([*(c.name for c in people if c.name in met), *met]))
    header = ["Player", "Won", *(shorten(name, 22) for name in opponents), "Best turn"]
    rows = []
    for career in people:
        results = (career.against.get(name) for name in opponents)
        cells = [f"{each.won}-{each.lost}" if each else "" for each in results]
        won = f"{career.games_won} of {career.games_played}"
        best = "" if career.best_turn is None else str(career.best_turn)
        rows.append([shorten(career.name), won, *cells, best])
    return League(game, header, rows)
