"""The results that only Sevens's cases ask for."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from rollhold.games.dice import Faces, write_faces
from rollhold.games.sevens.rules import PAIR
from rollhold.games.words import count, listed
from rollhold.grading.handouts.handout import Assertion, Expectation, Position
from rollhold.grading.handouts.messages import numbers_in, quote
from rollhold.grading.handouts.seen import PASSED, Event, Finding, Outcome, require


class LeavesDiceFree(Expectation):
    """No die that the player could still hold is frozen."""

    def judge(self, event: Event) -> Finding:
        is_stuck = any(die.frozen and not die.held for die in event.after.dice)
        return require(not is_stuck, "it froze dice that the player could still hold")

    def assertions(self, start: Position) -> list[Assertion]:
        return [Assertion("expectNoFreeDieFrozen")]


@dataclass(frozen=True)
class HoldsPair(Expectation):
    """Two more dice are held, which make 7. If there is no pair to be found, no more are held."""

    has_pair: bool = True

    def judge(self, event: Event) -> Finding:
        dice = zip(event.before.dice, event.after.dice, strict=False)
        changed = [after for before, after in dice if before.held != after.held]
        if not all(die.held for die in changed):
            return Finding(Outcome.FAILED, "it released a die that was held")
        faces = [die.face for die in changed]
        held = listed(faces) if faces else "none"
        if not self.has_pair:
            return require(not faces, f"it should hold no more dice, and held {held}")
        is_pair = len(faces) == 2 and sum(faces) == PAIR
        return require(is_pair, f"it should hold two dice that make 7, and held {held}")

    def assertions(self, start: Position) -> list[Assertion]:
        return [Assertion("expectPairHeld", (self.has_pair,))]


@dataclass(frozen=True)
class ShowsDice(Expectation):
    """For each of these rolls in turn, a line has its faces and a star for each other die."""

    rolls: Sequence[Faces]

    def judge(self, event: Event) -> Finding:
        lines = iter(event.printed.splitlines())  # each search goes on from where the last stopped
        for faces in self.rolls:
            stars, digits = 6 - len(faces), Counter(map(str, faces))
            if not any(line.count("*") == stars and digits <= Counter(line) for line in lines):
                wanted = f"{listed(faces)} with {count(stars, 'asterisk')}"
                return Finding(
                    Outcome.FAILED,
                    f"a line should show {wanted}, and it printed {quote(event.printed)}",
                )
        return PASSED

    def assertions(self, start: Position) -> list[Assertion]:
        return [Assertion("expectShown", (write_faces(faces),)) for faces in self.rolls]


@dataclass(frozen=True)
class PrintsEachScore(Expectation):
    """These scores are printed in order. Each may come before its player's next turn instead."""

    totals: Sequence[int]

    @property
    def _required(self) -> tuple[int, ...]:
        # Skip the last two scores, as those players have no next turn before which to print them.
        # Skip scores of 6 or less too, as a printed die could be mistaken for one.
        return tuple(score for score in self.totals[:-2] if score > 6)

    def judge(self, event: Event) -> Finding:
        # Each search goes on from where the last one stopped, so the scores must come in order.
        numbers = iter(numbers_in(event.printed))
        for score in self._required:
            if score not in numbers:
                return Finding(
                    Outcome.FAILED,
                    f"the score {score} is missing from what it printed, {quote(event.printed)}",
                )
        return PASSED

    def assertions(self, start: Position) -> list[Assertion]:
        return [Assertion("expectPrinted", ("each score", score)) for score in self._required]
