"""The list of games, and the names that other layers use from this one.

Each game has a folder with its rules, its words and its simple strategies.
"""

from typing import Any, NamedTuple

from rollhold.errors import RollholdError, quoted
from rollhold.games.dice import (
    FACES,
    PIPS,
    Dice,
    Faces,
    check_faces,
    random_faces,
    read_faces,
    secret_seed,
    write_faces,
)
from rollhold.games.pig.rules import PigRules
from rollhold.games.pig.simple_play import PigSimplePlay
from rollhold.games.pig.words import PigWords
from rollhold.games.rules import (
    SEAT_COUNTS,
    TARGETS,
    Action,
    Move,
    Places,
    Position,
    Rules,
    Scores,
    State,
    Step,
    outcomes,
)
from rollhold.games.sevens.rules import SevensRules
from rollhold.games.sevens.simple_play import SevensSimplePlay
from rollhold.games.sevens.words import SevensWords
from rollhold.games.simple_play import SimplePlay
from rollhold.games.words import Words, count, listed, percent

__all__ = [
    "FACES",
    "GAMES",
    "PIPS",
    "SEAT_COUNTS",
    "TARGETS",
    "Action",
    "Dice",
    "Faces",
    "Move",
    "Places",
    "Position",
    "Rules",
    "Scores",
    "State",
    "Step",
    "check_faces",
    "count",
    "listed",
    "outcomes",
    "percent",
    "random_faces",
    "read_faces",
    "rules_for",
    "secret_seed",
    "simple_play_for",
    "words_for",
    "write_faces",
]


class GameKind(NamedTuple):
    """Everything that Rollhold needs to know about one game, such as Pig."""

    rules: type[Rules]
    words: type[Words]
    simple_play: SimplePlay
    opponent: str | None  # the default opponent's level, or None for a second person


GAMES = {
    PigRules.name: GameKind(PigRules, PigWords, PigSimplePlay(), "classic"),
    SevensRules.name: GameKind(SevensRules, SevensWords, SevensSimplePlay(), None),
}


def rules_for(game: str, target: int | None = None, variant: str | None = None) -> Rules:
    """Return the rules of the named game. A setting that is None takes the game's default."""
    if game.lower() not in GAMES:
        raise RollholdError(f"There is no game {quoted(game)}: choose {' or '.join(GAMES)}.")
    given: dict[str, Any] = {"target": target, "variant": variant}
    return GAMES[game.lower()].rules(**{k: v for k, v in given.items() if v is not None})


def words_for(rules: Rules) -> Words:
    return GAMES[rules.name].words(rules)


def simple_play_for(rules: Rules) -> SimplePlay:
    return GAMES[rules.name].simple_play
