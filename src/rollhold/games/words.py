"""The base class for a game's sentences. Every front end shows these, and has none of its own."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import ClassVar

from rollhold.games.rules import Action, Places, Position, Rules, State, Step


class Words(ABC):
    """Everything that Rollhold says about one game.

    Each method returns plain text with no markup, and uses a player's name exactly as given. A
    reason may quote only numbers that follow from the rules and the position.
    """

    stop: ClassVar[str]  # the game's word for stopping: "hold" or "pass", which records can read
    stops: ClassVar[str]  # as in "she holds"
    points: ClassVar[str]  # the label for a turn's points, such as "Round"

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    @property
    def title(self) -> str:
        """The game's name, with its variant if that is not the default."""
        rules = self.rules
        is_default = rules.variant is None or rules.variant == rules.variants[0]
        return rules.name.title() + ("" if is_default else f" ({rules.variant})")

    @property
    def full_title(self) -> str:
        return f"{self.title} to {self.rules.target}"

    def goal(self, seats: int = 2) -> str:
        """Say how the game is won."""
        if seats > 2 and not self.rules.target_wins:
            return f"Out at {self.rules.target}; last one in wins"
        return f"First to {self.rules.target} {'wins' if self.rules.target_wins else 'loses'}"

    def variant_in_brief(self) -> str:
        """Describe the variant in a few words, for a menu."""
        return ""

    def action(self, action: Action) -> str:
        """Return the game's own word for an action."""
        return "roll" if action is Action.ROLL else self.stop

    def roll_label(self, state: State) -> str:
        return "Roll"

    def ruin(self, state: State, points: int) -> str:
        """Return "lose" or "go out" if that is what stopping on these points does, or else ""."""
        rules = self.rules
        if rules.target_wins or state.scores[state.player] + points < rules.target:
            return ""
        return "go out" if len(rules.still_in(state.scores)) > 2 else "lose"

    def stop_label(self, state: State, points: int) -> str:
        ruin = self.ruin(state, points)
        return f"{self.stop.title()}: {ruin}" if ruin else f"{self.stop.title()} +{points}"

    def situation(self, position: Position) -> str:
        """Describe a position: "50 against 40, with 15 in the round"."""
        return f"{position.mine} against {position.theirs}, {self.turn_so_far(position)}"

    @abstractmethod
    def turn_so_far(self, position: Position) -> str:
        """Describe the turn so far, as part of a sentence: "with 15 in the round"."""

    @abstractmethod
    def how_to_play(self, seats: int = 2) -> list[str]:
        """Explain the rules, in short paragraphs."""

    @abstractmethod
    def happened(self, step: Step, name: str) -> str:
        """Tell what a move did. If it ended the game, do not say who won."""

    @abstractmethod
    def options(self, state: State, picked: Places) -> str:
        """Say what a person can do in the middle of a turn."""

    @abstractmethod
    def tips(self, state: State | None, last: Step | None) -> Iterator[tuple[str, str]]:
        """Yield the tips that a newcomer needs now, each as a key and a text.

        The key is stored once the tip has been shown. `state` is None unless it is the newcomer's
        turn, and `last` is their latest move.
        """

    @abstractmethod
    def when_to_stop(self, points: int | None, dice_left: int) -> str:
        """Give a threshold as part of a sentence: "hold at 20". None means never to stop."""

    @abstractmethod
    def cure(self, best: Action, situation: str) -> str:
        """Advise a player who keeps failing to choose `best`.

        `situation` says when they fail to, such as "behind". It is "" if they do so at any time.
        """

    @abstractmethod
    def risk(self, position: Position) -> str:
        """Describe what the next roll can do. This must be true for any number of players."""

    @abstractmethod
    def reason(self, position: Position, best: Action) -> str:
        """Explain why `best` is the best action."""


def count(number: int, thing: str, things: str = "") -> str:
    """Write a number with its noun: "1 game", "2 games". `things` is an irregular plural."""
    return f"{number:,} {thing if number == 1 else things or thing + 's'}"


def listed(things: Iterable[object]) -> str:
    """Join things as a sentence does: "a, b and c"."""
    *most, last = map(str, things)
    return f"{', '.join(most)} and {last}" if most else last


def percent(chance: float, places: int = 1) -> str:
    """Write a chance as a percentage. Only a certainty is written as 0% or 100%."""
    least = 10**-places / 100
    noise = 1e-12  # the solver's rounding error, which can even take a chance of 0 below 0
    if noise < chance < least / 2:
        return f"under {least:.{places}%}"
    if noise < 1 - chance < least / 2:
        return f"over {1 - least:.{places}%}"
    return f"{abs(chance):.{places}%}"
