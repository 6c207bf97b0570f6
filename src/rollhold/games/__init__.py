"""The list of games. Each has a folder with its rules, its words and its simple ways to play."""

from typing import Any, NamedTuple

from rollhold.errors import RollholdError, quoted
from rollhold.games.habits import Habits
from rollhold.games.pig.habits import PigHabits
from rollhold.games.pig.rules import PigRules
from rollhold.games.pig.words import PigWords
from rollhold.games.rules import Rules
from rollhold.games.sevens.habits import SevensHabits
from rollhold.games.sevens.rules import SevensRules
from rollhold.games.sevens.words import SevensWords
from rollhold.games.words import Words


class Box(NamedTuple):
    """All that comes with one game."""

    rules: type[Rules]
    words: type[Words]
    habits: Habits
    opponent: str | None  # by default; None is a second person


GAMES = {
    PigRules.name: Box(PigRules, PigWords, PigHabits(), "classic"),
    SevensRules.name: Box(SevensRules, SevensWords, SevensHabits(), None),
}


def rules_for(game: str, target: int | None = None, variant: str | None = None) -> Rules:
    """The rules of the named game. What is None takes the game's default."""
    if game.lower() not in GAMES:
        raise RollholdError(f"There is no game {quoted(game)}: choose {' or '.join(GAMES)}.")
    given: dict[str, Any] = {"target": target, "variant": variant}
    return GAMES[game.lower()].rules(**{k: v for k, v in given.items() if v is not None})


def words_for(rules: Rules) -> Words:
    return GAMES[rules.name].words(rules)


def habits_for(rules: Rules) -> Habits:
    return GAMES[rules.name].habits
