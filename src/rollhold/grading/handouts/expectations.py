"""The results that a case can ask for. `messages.py` has those that are about printed words."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rollhold.games.dice import write_faces
from rollhold.games.words import count, listed
from rollhold.grading.handouts.handout import Expectation, Fact, Position
from rollhold.grading.handouts.seen import (
    PASSED,
    DiePlace,
    Event,
    Finding,
    Outcome,
    Value,
    require,
    shown,
)


def judge_all(expected: Sequence[Expectation], event: Event) -> Finding:
    """Return the finding of the first expectation that is not met, or a pass."""
    findings = (each.judge(event) for each in expected)
    return next((finding for finding in findings if finding != PASSED), PASSED)


def one_of(allowed: Iterable[int | str]) -> str:
    return " or ".join(dict.fromkeys(map(shown, allowed)))


def wrong_value(fact: Fact, allowed: Sequence[int], old: int | None, new: int | None) -> Finding:
    """Return the finding for a fact that has gone from `old` to a value that is not allowed."""
    what = "whose turn it is" if fact.when_false else fact.words
    fault = f"does not update {what}" if old == new else f"leaves {what} wrong"
    found = "it has no value" if new is None else f"it is {shown(new)}"
    return Finding(Outcome.FAILED, fault, f"{fact.words} is {one_of(allowed)}", found)


class Is(Expectation):
    """Afterwards, a fact has one of these values."""

    def __init__(self, fact: Fact, *allowed: int) -> None:
        self.fact, self.allowed = fact, allowed

    def judge(self, event: Event) -> Finding:
        name = self.fact.name
        if name not in event.after.facts:
            return Finding(Outcome.UNSEEN)
        if (got := event.after.facts[name]) in self.allowed:
            return PASSED
        return wrong_value(self.fact, self.allowed, event.before.facts.get(name), got)

    def claims(self, start: Position) -> list[str]:
        return [f"{self.fact.getter}() is {one_of(self.allowed)}"]


class Keeps(Expectation):
    """These facts do not change."""

    def __init__(self, *facts: Fact) -> None:
        self.facts = facts

    def judge(self, event: Event) -> Finding:
        known = ((fact, event.before.facts.get(fact.name)) for fact in self.facts)
        return judge_all([Is(fact, value) for fact, value in known if value is not None], event)

    def claims(self, start: Position) -> list[str]:
        return [Is(fact, start.facts[fact.name]).claims(start)[0] for fact in self.facts]


@dataclass(frozen=True)
class Returns(Expectation):
    """The last call returns this value."""

    value: int | bool

    def judge(self, event: Event) -> Finding:
        got = event.returned[-1]
        is_right = type(got) is type(self.value) and got == self.value  # in Python, 1 == True
        wanted = f"it returns {shown(self.value)}"
        return require(is_right, "gives the wrong answer", wanted, f"it returns {shown(got)}")

    def claims(self, start: Position) -> list[str]:
        return [f"the answer is {shown(self.value)}"]


class ChangesNothing(Expectation):
    """The game is just as it was."""

    def judge(self, event: Event) -> Finding:
        what = (
            "the dice change"
            if event.after.facts == event.before.facts
            else "a score or the turn changes"
        )
        fault = "changes the game, and should only answer"
        return require(event.after == event.before, fault, "nothing changes", what)

    def claims(self, start: Position) -> list[str]:
        return ["the game is unchanged"]


class GivesEachDie(Expectation):
    """Each call returns a different one of the game's dice."""

    def judge(self, event: Event) -> Finding:
        for at, got in enumerate(event.returned):
            if not isinstance(got, DiePlace) or got.place < 0 or got in event.returned[:at]:
                wanted = "each number gives a different one of the game's dice"
                found = f"{at + 1} gives {shown(got)}"
                return Finding(Outcome.FAILED, "does not give each die", wanted, found)
        return PASSED

    def claims(self, start: Position) -> list[str]:
        return ["missing dice is 0"]


class Rolls(Expectation):
    """So many dice are rolled in all. Fair readings may allow more than one number."""

    def __init__(self, *allowed: int) -> None:
        self.allowed = allowed

    def judge(self, event: Event) -> Finding:
        if (rolled := len(event.rolled)) in self.allowed:
            return PASSED
        fault = "rolls too few dice" if rolled < max(self.allowed) else "rolls too many dice"
        return Finding(Outcome.FAILED, fault, _it_rolls(self.allowed[0]), _it_rolls(rolled))

    def claims(self, start: Position) -> list[str]:
        return [f"dice rolled is {one_of(self.allowed)}"]


def _it_rolls(dice: int) -> str:
    return f"it rolls {count(dice, 'die', 'dice') if dice else 'no dice'}"


class RollsFreeDice(Expectation):
    """Each die that is not held is rolled once, and the same dice are still held.

    A game with no held dice has this many.
    """

    def __init__(self, dice: int) -> None:
        self._dice = dice

    def judge(self, event: Event) -> Finding:
        before, after = (
            [place for place, die in enumerate(seen.dice) if not die.held]
            for seen in (event.before, event.after)
        )
        if not before:
            return Finding(Outcome.FAILED, "has no dice to roll")
        if sorted(event.rolled) != before:
            wanted, found = (f"it rolls {_named(each)}" for each in (before, event.rolled))
            return Finding(Outcome.FAILED, "does not roll each free die once", wanted, found)
        wanted, found = (f"it leaves {_named(each)} free" for each in (before, after))
        return require(before == after, "changes which dice are held", wanted, found)

    def claims(self, start: Position) -> list[str]:
        held = [die.face for die in start.dice if die.held]
        claims = [
            f"{what} is {self._dice - len(held)}"
            for what in ("dice rolled", "different dice rolled")
        ]
        return [*claims, f"held faces is {faces_in_order(held)}"] if start.dice else claims


def _named(places: Sequence[int]) -> str:
    if not places:
        return "no dice"
    numbers = listed([str(place + 1) if place >= 0 else "another" for place in places[:12]])
    return f"{'dice' if len(places) > 1 else 'die'} {numbers}"


def faces_in_order(faces: Iterable[int]) -> str:
    """Write some faces as the students' test does."""
    return write_faces(tuple(sorted(faces))) or "none"


@dataclass(frozen=True)
class MakesDice(Expectation):
    """At least so many dice are made and kept. If the number is 0, none are made."""

    number: int

    def judge(self, event: Event) -> Finding:
        made = event.after.dice_made - event.before.dice_made
        if not self.number:
            wanted, found = (
                "the game keeps its dice",
                f"it makes {count(made, 'new die', 'new dice')}",
            )
            return require(made <= 0, "makes new dice", wanted, found)
        wanted, found = f"the fields hold {self.number} dice", f"they hold {made}"
        is_right = made == self.number or (made > self.number and not event.after.has_wrong_dice)
        return require(is_right, "does not put the right dice in the fields", wanted, found)

    def claims(self, start: Position) -> list[str]:
        return ["missing dice is 0" if self.number else "new dice is 0"]


@dataclass(frozen=True)
class EveryDie(Expectation):
    """Afterwards, every die is in this state: "held", "frozen" or "blank". Or none is."""

    state: str
    wanted: bool = True

    def judge(self, event: Event) -> Finding:
        dice = enumerate(event.after.dice)
        if not (wrong := [at for at, die in dice if getattr(die, self.state) != self.wanted]):
            return PASSED if event.after.dice else Finding(Outcome.UNSEEN)
        which, state = ("every", f"not {self.state}") if self.wanted else ("no", self.state)
        found = f"{_named(wrong)} {'are' if len(wrong) > 1 else 'is'} {state}"
        return Finding(
            Outcome.FAILED, f"leaves dice {state}", f"{which} die is {self.state}", found
        )

    def claims(self, start: Position) -> list[str]:
        return [f"{self.state} dice is {'all' if self.wanted else 0}"]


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
        scores, rolled = tuple(event.after.facts.get(f.name) for f in self.facts), len(event.rolled)
        fitting = [end for end in self.ends if end.dice == rolled]
        if fitting and (None in scores or scores in [(0, 0), *(end.scores for end in fitting)]):
            return PASSED
        dice, right = (fitting or self.ends)[0]
        fault = "ends the game too soon" if rolled < dice else "ends the game too late"
        return Finding(
            Outcome.FAILED,
            "ends the game with the wrong scores" if fitting else fault,
            self._ending(dice, right),
            self._ending(rolled, scores),
        )

    def _ending(self, dice: int, scores: Sequence[Value]) -> str:
        one, two = (f"{f.words} at {shown(s)}" for f, s in zip(self.facts, scores, strict=True))
        return f"it ends after {dice} dice, with {one} and {two}"

    def claims(self, start: Position) -> list[str]:
        claims = Rolls(*(end.dice for end in self.ends)).claims(start)
        for at, fact in enumerate(self.facts):
            claims += Is(fact, *(end.scores[at] for end in self.ends), 0).claims(start)
        return claims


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
        acts = event.rolled or event.after != event.before
        return PASSED if acts else Finding(Outcome.FAILED, "does nothing")


ACTS = Provided(DoesSomething())  # for a case that an empty method would otherwise pass
