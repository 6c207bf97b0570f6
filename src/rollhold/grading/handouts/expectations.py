"""The results that a case can ask for. `messages.py` has those that are about printed words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rollhold.games.words import count
from rollhold.grading.handouts.handout import Assertion, Expectation, Fact, Position
from rollhold.grading.handouts.seen import (
    PASSED,
    DiePlace,
    Event,
    Finding,
    Outcome,
    require,
    shown,
)


def judge_all(expected: Sequence[Expectation], event: Event) -> Finding:
    """Return the finding of the first expectation that is not met, or a pass."""
    findings = (each.judge(event) for each in expected)
    return next((finding for finding in findings if finding != PASSED), PASSED)


class Is(Expectation):
    """Afterwards, a fact has one of these values."""

    def __init__(self, fact: Fact, *allowed: int) -> None:
        self.fact, self.allowed = fact, allowed

    def judge(self, event: Event) -> Finding:
        if self.fact.name not in event.after.facts:
            return Finding(Outcome.UNSEEN)
        got, wanted = event.after.facts[self.fact.name], " or ".join(map(shown, self.allowed))
        instead = "has no value" if got is None else f"is {shown(got)}"
        return require(got in self.allowed, f"{self.fact.words} should be {wanted}, and {instead}")

    def assertions(self, start: Position) -> list[Assertion]:
        return [Assertion("expect", (self.fact, *self.allowed))]


class Keeps(Expectation):
    """These facts do not change."""

    def __init__(self, *facts: Fact) -> None:
        self.facts = facts

    def judge(self, event: Event) -> Finding:
        known = ((fact, event.before.facts.get(fact.name)) for fact in self.facts)
        return judge_all([Is(fact, value) for fact, value in known if value is not None], event)

    def assertions(self, start: Position) -> list[Assertion]:
        return [Assertion("expect", (fact, start.facts[fact.name])) for fact in self.facts]


@dataclass(frozen=True)
class Returns(Expectation):
    """The last call returns this value."""

    value: int | bool

    def judge(self, event: Event) -> Finding:
        got = event.returned[-1]
        is_right = type(got) is type(self.value) and got == self.value  # in Python, 1 == True
        return require(is_right, f"it should give {shown(self.value)}, and gave {shown(got)}")

    def assertions(self, start: Position) -> list[Assertion]:
        return [Assertion("expectReturned", (self.value,))]


class ChangesNothing(Expectation):
    """The game is just as it was."""

    def judge(self, event: Event) -> Finding:
        return require(
            event.after == event.before, "it should change nothing, and changed the game"
        )

    def assertions(self, start: Position) -> list[Assertion]:
        return [Assertion("expectNoChange")]


class GivesEachDie(Expectation):
    """Each call returns a different one of the game's dice."""

    def judge(self, event: Event) -> Finding:
        for at, got in enumerate(event.returned):
            if not isinstance(got, DiePlace) or got.place < 0 or got in event.returned[:at]:
                return Finding(
                    Outcome.FAILED,
                    f"each number should give a different die, and {at + 1} gave {shown(got)}",
                )
        return PASSED

    def assertions(self, start: Position) -> list[Assertion]:
        return [Assertion("expectAllDice")]


class Rolls(Expectation):
    """So many dice are rolled in all. Fair readings may allow more than one number."""

    def __init__(self, *allowed: int) -> None:
        self.allowed = allowed

    def judge(self, event: Event) -> Finding:
        wanted = count(self.allowed[0], "die", "dice") if self.allowed[0] else "no dice"
        fault = f"it should roll {wanted}, and rolled {len(event.rolled) or 'none'}"
        return require(len(event.rolled) in self.allowed, fault)

    def assertions(self, start: Position) -> list[Assertion]:
        return [Assertion("expectDiceRolled", tuple(dict.fromkeys(self.allowed)))]


class RollsFreeDice(Expectation):
    """Each die that is not held is rolled once, and the same dice are still held."""

    def judge(self, event: Event) -> Finding:
        free = [place for place, die in enumerate(event.before.dice) if not die.held]
        if not free:
            return Finding(Outcome.FAILED, "the game has no dice to roll")
        if sorted(event.rolled) != free:
            made = count(len(event.rolled), "roll")
            if event.rolled:
                made += f" of {count(len(set(event.rolled)), 'die', 'dice')}"
            return Finding(
                Outcome.FAILED, f"it should roll {len(free)} dice once each, and made {made}"
            )
        still_free = [place for place, die in enumerate(event.after.dice) if not die.held]
        return require(still_free == free, "it changed which dice are held")

    def assertions(self, start: Position) -> list[Assertion]:
        return [Assertion("expectFreeDiceRolled")]


@dataclass(frozen=True)
class MakesDice(Expectation):
    """At least so many dice are made and kept. If the number is 0, none are made."""

    number: int

    def judge(self, event: Event) -> Finding:
        made = event.after.dice_made - event.before.dice_made
        if not self.number:
            return require(made <= 0, f"it made {count(made, 'new die', 'new dice')}")
        fault = f"it should make {self.number} dice and keep them in its fields, and has {made}"
        return require(made >= self.number, fault)

    def assertions(self, start: Position) -> list[Assertion]:
        return [Assertion("expectAllDice" if self.number else "expectSameDice")]


@dataclass(frozen=True)
class EveryDie(Expectation):
    """Afterwards, every die is in this state: "held", "frozen" or "blank". Or none is."""

    state: str
    wanted: bool = True

    def judge(self, event: Event) -> Finding:
        for place, die in enumerate(event.after.dice):
            if getattr(die, self.state) != self.wanted:
                which, verb = ("every", "is not") if self.wanted else ("no", "is")
                fault = f"{which} die should be {self.state}, and die {place + 1} {verb}"
                return Finding(Outcome.FAILED, fault)
        return PASSED if event.after.dice else Finding(Outcome.UNSEEN)

    def assertions(self, start: Position) -> list[Assertion]:
        return [Assertion("expectEveryDie", (f"is{self.state.title()}", self.wanted))]


class GameEnd(NamedTuple):
    """One way in which a whole game may end."""

    dice: int  # how many have been rolled
    scores: tuple[int, ...]


@dataclass(frozen=True)
class PlaysOut(Expectation):
    """A whole game ends in one of these ways. The scores may be reset afterwards."""

    facts: Sequence[Fact]  # the two scores
    ends: Sequence[GameEnd]

    def judge(self, event: Event) -> Finding:
        scores = tuple(event.after.facts.get(fact.name) for fact in self.facts)
        fitting = [end for end in self.ends if end.dice == len(event.rolled)]
        if fitting and (None in scores or scores in [(0, 0), *(end.scores for end in fitting)]):
            return PASSED
        dice, (one, two) = (fitting or self.ends)[0]
        return Finding(
            Outcome.FAILED,
            f"the game should end at {one} to {two} after {dice} dice, "
            f"and ended at {shown(scores[0])} to {shown(scores[1])} after {len(event.rolled)}",
        )

    def assertions(self, start: Position) -> list[Assertion]:
        ends = (f"{one} to {two} after {dice} dice" for dice, (one, two) in self.ends)
        return [Assertion("expectEnd", (*self.facts, *dict.fromkeys(ends)))]


@dataclass(frozen=True)
class Provided(Expectation):
    """A precondition. If it is not met, the case is skipped and does not fail.

    The fault is left for another requirement to report.
    """

    condition: Expectation

    def judge(self, event: Event) -> Finding:
        return PASSED if self.condition.judge(event) == PASSED else Finding(Outcome.EXCUSED)


class DoesSomething(Expectation):
    """The calls roll a die or change the game, as an empty method would not."""

    def judge(self, event: Event) -> Finding:
        return require(event.rolled or event.after != event.before, "it did nothing")


ACTS = Provided(DoesSomething())  # for a case that an empty method would otherwise pass
