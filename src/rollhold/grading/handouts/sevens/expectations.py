"""The results that only Sevens's cases ask for."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from rollhold.games.dice import FACES, Faces
from rollhold.games.sevens.rules import PAIR, pairs_among
from rollhold.games.words import listed
from rollhold.grading.handouts.expectations import faces_in_order, one_of
from rollhold.grading.handouts.handout import Expectation, Position
from rollhold.grading.handouts.messages import it_prints, numbers_in
from rollhold.grading.handouts.seen import PASSED, Event, Finding, Outcome, require

_NO_SCORES = "does not print the score each turn"


class LeavesDiceFree(Expectation):
    """No die that the player could still hold is frozen."""

    def judge(self, event: Event) -> Finding:
        is_stuck = any(die.frozen and not die.held for die in event.after.dice)
        fault = "freezes dice that the player could still hold"
        return require(not is_stuck, fault, "no free die is frozen", "some are")

    def claims(self, start: Position) -> list[str]:
        return [f"frozen dice is {one_of(range(1 + sum(die.held for die in start.dice)))}"]


@dataclass(frozen=True)
class HoldsPair(Expectation):
    """Two more dice are held, which make 7. If there is no pair to be found, no more are held."""

    has_pair: bool = True

    def judge(self, event: Event) -> Finding:
        dice = zip(event.before.dice, event.after.dice, strict=False)
        changed = [after for before, after in dice if before.held != after.held]
        if not all(die.held for die in changed):
            return Finding(Outcome.FAILED, "lets go of a die that was held")
        faces = [die.face for die in changed]
        found = f"it holds {listed(faces) if faces else 'none'}"
        if not self.has_pair:
            return require(not faces, "holds dice with no pair left", "it holds no more", found)
        is_pair = len(faces) == 2 and sum(faces) == PAIR
        return require(is_pair, "does not hold one pair", "it holds two dice that make 7", found)

    def claims(self, start: Position) -> list[str]:
        faces = tuple(die.face for die in start.dice)
        held = [at for at, die in enumerate(start.dice) if die.held]
        pairs = pairs_among(faces, [at for at in range(len(faces)) if at not in held]) or [()]
        ways = (faces_in_order(faces[at] for at in (*held, *pair)) for pair in pairs)
        return [f"held faces is {one_of(ways)}"]


@dataclass(frozen=True)
class ShowsDice(Expectation):
    """For each of these rolls in turn, a line has its faces and a star for each other die."""

    rolls: Sequence[Faces]

    def judge(self, event: Event) -> Finding:
        lines = iter(event.printed.splitlines())  # each search goes on from where the last stopped
        for faces in self.rolls:
            stars, digits = 6 - len(faces), Counter(map(str, faces))
            if not any(line.count("*") == stars and digits <= Counter(line) for line in lines):
                wanted = f"it prints a line such as {_as_a_line(faces)}"
                return Finding(
                    Outcome.FAILED, "does not show the dice", wanted, it_prints(event.printed)
                )
        return PASSED

    def claims(self, start: Position) -> list[str]:
        return [f"a line has {_as_a_line(faces)}" for faces in self.rolls]


def _as_a_line(faces: Faces) -> str:
    return " ".join("".join(map(str, faces)).ljust(6, "*"))


class PrintsSomeScore(Expectation):
    """Before the last roll, a number is printed that cannot be a die's. No other fault hides it."""

    def judge(self, event: Event) -> Finding:
        if len(event.rolled) < 3 * len(event.after.dice):
            return Finding(Outcome.EXCUSED)  # nobody has come to a turn with a score yet
        early = event.printed.removesuffix(event.ending)
        has_score = set(numbers_in(early)) - set(FACES)
        return require(
            has_score, _NO_SCORES, "it prints a score before each turn", it_prints(early)
        )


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
                wanted = f"it prints the score {score}"
                return Finding(Outcome.FAILED, _NO_SCORES, wanted, it_prints(event.printed))
        return PASSED

    def claims(self, start: Position) -> list[str]:
        return [f"the output has {score}" for score in self._required]
