"""Computer players, found by the names that users give them."""

import os
import re
from dataclasses import replace
from pathlib import Path

from rollhold.errors import RollholdError, quoted
from rollhold.game import NAME_LIMIT, Game, clean_name
from rollhold.games import habits_for
from rollhold.games.rules import Rules
from rollhold.players.player import Habit, Perfect, Player, RollAgain

LEVELS = {
    "easy": "a timid beginner",
    "classic": "steady and sensible",
    "perfect": "never makes a mistake",
}
BEST_RESPONSE = "best-response"
STAND_IN = "classic"

PlayerChoice = str | os.PathLike[str] | RollAgain


def is_bot_file(name: str) -> bool:
    return name.lower().endswith(".py")


def find_player(choice: PlayerChoice, rules: Rules) -> Player:
    """A level by its name, a bot by its path, or a function. Nothing is run yet."""
    if callable(choice):
        return Player(getattr(choice, "__name__", "the function"), choice)
    name = os.fspath(choice)
    if is_bot_file(name):
        from rollhold.players.bot import Bot

        return Bot(name)

    habits, level = habits_for(rules), name.lower()
    if level == "perfect":
        return Perfect(rules)
    if level in LEVELS:
        return Habit(level, habits.easy if level == "easy" else habits.classic)
    if found := re.fullmatch(rf"{habits.threshold}-([0-9]{{1,9}})", level):
        points = int(found[1])
        return Habit(level, lambda position: habits.stop_at(position, points))
    if level == BEST_RESPONSE:
        raise RollholdError(f"{BEST_RESPONSE} plays only in `rollhold match`. Try perfect.")
    raise RollholdError(
        f"{rules.name.title()} has no player {quoted(name)}: choose {', '.join(LEVELS)}, "
        f"{habits.threshold}-N, or a bot's file ending in .py."
    )


def with_computer(game: Game, choice: str) -> Game:
    """The game with a computer player, named by the user, in the second seat."""
    if not is_bot_file(choice):
        return replace(game, computer=find_player(choice, game.rules).name, bot_path=None)
    path = Path(choice).absolute()
    return replace(game, computer=clean_name(path.name[-NAME_LIMIT:]), bot_path=str(path))


def stand_in_notice(game: Game) -> str | None:
    """Says so where a record named a bot, as such a bot is never run."""
    if game.computer and is_bot_file(game.computer) and not game.bot_path:
        return f"An imported game never runs its bot, so {STAND_IN} plays for {game.computer}."
    return None


def opponent(game: Game) -> Player:
    """Who decides for the second seat."""
    choice = STAND_IN if stand_in_notice(game) else game.bot_path or game.computer or STAND_IN
    return find_player(choice, game.rules)
