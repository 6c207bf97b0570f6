"""What any game offers in words. The window and the terminal both speak through these."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import ClassVar

from rollhold.games.rules import Action, Places, Position, Rules, State, Step


class Words(ABC):
    """All that is said about one game, so that no front end has sentences of its own.

    Each method returns plain text, with no markup, and puts a name in just as it was given.
    A reason may quote only numbers that follow from the rules and the position.
    """

    stop: ClassVar[str]  # the game's word for stopping
    stops: ClassVar[str]  # as in "she holds"
    points: ClassVar[str]  # and for a turn's points

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    @property
    def title(self) -> str:
        """The game, with its variant if that is not the usual one."""
        rules = self.rules
        usual = rules.variant is None or rules.variant == rules.variants[0]
        return rules.name.title() + ("" if usual else f" ({rules.variant})")

    @property
    def full_title(self) -> str:
        return f"{self.title} to {self.rules.target}"

    def goal(self, seats: int = 2) -> str:
        if seats > 2 and not self.rules.target_wins:
            return f"Out at {self.rules.target}; last one in wins"
        return f"First to {self.rules.target} {'wins' if self.rules.target_wins else 'loses'}"

    def variant_in_brief(self) -> str:
        return ""

    def action(self, action: Action) -> str:
        return "roll" if action is Action.ROLL else self.stop

    def roll_label(self, state: State) -> str:
        return "Roll"

    def situation(self, position: Position) -> str:
        return f"{position.mine} against {position.theirs}, {self.turn_so_far(position)}"

    @abstractmethod
    def turn_so_far(self, position: Position) -> str:
        """How the turn stands, as part of a sentence."""

    @abstractmethod
    def how_to_play(self, seats: int = 2) -> list[str]:
        """The rules, a short paragraph each."""

    @abstractmethod
    def happened(self, step: Step, name: str) -> str:
        """What the move did, up to the end of the game but not who won."""

    @abstractmethod
    def options(self, state: State, picked: Places) -> str:
        """What a person can do in the middle of a turn."""

    @abstractmethod
    def tips(self, state: State | None, last: Step | None) -> Iterator[tuple[str, str]]:
        """What a newcomer needs to know, each with a key to remember it by.

        `state` is where they are to play, if they are, and `last` is their latest move.
        """

    @abstractmethod
    def when_to_stop(self, points: int | None, dice_left: int) -> str:
        """A threshold, as part of a sentence. None is never to stop."""

    @abstractmethod
    def cure(self, best: Action, situation: str) -> str:
        """For a player who keeps missing this action, in one of the coach's situations or all."""

    @abstractmethod
    def risk(self, position: Position) -> str:
        """What the next roll can do, which is exact however many are playing."""

    @abstractmethod
    def reason(self, position: Position, best: Action) -> str:
        """Why this is the best action."""


def count(number: int, thing: str, things: str = "") -> str:
    return f"{number:,} {thing if number == 1 else things or thing + 's'}"


def listed(things: Iterable[object]) -> str:
    *most, last = map(str, things)
    return f"{', '.join(most)} and {last}" if most else last


def percent(chance: float, places: int = 1) -> str:
    """A chance that never rounds to certain or impossible unless it is."""
    least = 10**-places / 100
    if 1e-12 < chance < least / 2:
        return f"under {least:.{places}%}"
    if 1e-12 < 1 - chance < least / 2:
        return f"over {1 - least:.{places}%}"
    return f"{abs(chance):.{places}%}"
