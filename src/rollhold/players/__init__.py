"""Computer players, found by the names that users give them."""

import os
import re
from pathlib import Path

from rollhold.errors import RollholdError, quoted
from rollhold.games import Rules, simple_play_for
from rollhold.play.game import Seat
from rollhold.play.names import COMPUTER, NAME_LIMIT, clean_name
from rollhold.players.player import Perfect, Player, RollAgain, SimplePlayer

LEVELS = {
    "easy": "a timid beginner",
    "classic": "steady and sensible",
    "perfect": "never makes a mistake",
}
BEST_RESPONSE = "best-response"
STAND_IN = "classic"  # the level that plays when a seat needs a computer and none was chosen

PlayerChoice = str | os.PathLike[str] | RollAgain | Player


def is_bot_file(name: str) -> bool:
    return name.lower().endswith(".py")


def find_player(choice: PlayerChoice, rules: Rules) -> Player:
    """Find a player from a level's name, a bot's path or a function. A bot is not started yet."""
    if isinstance(choice, Player):
        return choice
    if callable(choice):
        return Player(getattr(choice, "__name__", "the function"), choice)
    name = os.fspath(choice)
    if is_bot_file(name):
        from rollhold.players.bot import Bot  # subprocess is slow to load, and launch needs none

        return Bot(name)

    simple_play, level = simple_play_for(rules), name.lower()
    if level == "perfect":
        return Perfect(rules)
    if level in LEVELS:
        return SimplePlayer(level, simple_play.easy if level == "easy" else simple_play.classic)
    if found := re.fullmatch(rf"{simple_play.stop_at_name}-([0-9]{{1,9}})", level):
        points = int(found[1])
        return SimplePlayer(level, lambda position: simple_play.stop_at(position, points))
    if level == BEST_RESPONSE:
        raise RollholdError(f"{BEST_RESPONSE} plays only in `rollhold match`. Try perfect.")
    raise RollholdError(
        f"{rules.name.title()} has no player {quoted(name)}: choose {', '.join(LEVELS)}, "
        f"{simple_play.stop_at_name}-N, or a bot's file ending in .py."
    )


def computer_seat(choice: str, rules: Rules, name: str = COMPUTER) -> Seat:
    """Make a seat for the computer player that the user has named."""
    if not is_bot_file(choice):
        return Seat(name, find_player(choice, rules).name)
    path = Path(choice).absolute()
    return Seat(name, clean_name(path.name[-NAME_LIMIT:]), str(path))


def needs_stand_in(seat: Seat) -> bool:
    """Whether the seat's bot cannot be run, because the game was imported.

    A record names a bot but gives no path, so that importing a file never runs a program.
    """
    return is_bot_file(seat.computer or "") and not seat.bot_path


def player_in(seat: Seat, rules: Rules) -> Player:
    """Return the player that decides for a computer's seat."""
    assert seat.computer
    return find_player(STAND_IN if needs_stand_in(seat) else seat.bot_path or seat.computer, rules)
