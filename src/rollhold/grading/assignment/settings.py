"""A teacher's settings, and the text of `assignment.toml`. `reading.py` reads that file."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby

from rollhold.games.words import listed
from rollhold.grading.assignment.languages import Language
from rollhold.grading.assignment.templates import render
from rollhold.grading.handouts.calls import NEW
from rollhold.grading.handouts.handout import Handout
from rollhold.grading.marking.desk_marks import USUAL_DEDUCTIONS, Deduction
from rollhold.grading.marking.policy import Policy
from rollhold.grading.marking.rubric import WINDOW_BY_HAND
from rollhold.grading.results import Check

SETTINGS_FILE = "assignment.toml"
OWN_FOLDER = ".rollhold"  # inside an assignment's, for the files that only we read


@dataclass(frozen=True)
class Settings:
    """One term's assignment."""

    handout: Handout  # with the teacher's numbers and names
    language: Language
    checks: list[Check]  # the window's too, each with the teacher's points
    policy: Policy = field(default_factory=Policy)
    deductions: Sequence[Deduction] = ()  # those that the desk starts with

    @property
    def plays_window(self) -> bool:
        """Whether the checker plays the students' windows. It can do so only in Java."""
        return self.language is Language.JAVA and bool(self._window_checks)

    @cached_property
    def machine_checks(self) -> list[Check]:
        """The checks that the checker judges."""
        return [check for check in self.checks if check not in self.boxes]

    @property
    def boxes(self) -> list[Check]:
        """The checks of a window that the checker cannot play, which the teacher ticks."""
        return [] if self.plays_window else self._window_checks

    @cached_property
    def by_hand(self) -> dict[str, float]:
        """The most points for each thing that a person judges."""
        window = sum(check.points for check in self.boxes)
        return {**self.policy.by_hand, **({WINDOW_BY_HAND: window} if window else {})}

    @property
    def rules(self) -> str:
        """The game, its numbers and the names. The students' files must have the same."""
        return repr((self.handout.game, self.handout.numbers, self.handout.renamed))

    @cached_property
    def digest(self) -> str:
        """A hash of the settings that a grade depends on. The deductions count as marks."""
        points = [(check.name, check.points) for check in self.checks]
        policy = vars(self.policy) | {"holidays": sorted(self.policy.holidays)}
        return hashlib.sha256(
            repr((self.rules, self.language, points, policy)).encode()
        ).hexdigest()

    @property
    def total(self) -> float:
        """The points for perfect work."""
        return round(sum(c.points for c in self.checks) + sum(self.policy.by_hand.values()), 2)

    @property
    def for_a_person(self) -> str:
        """A sentence that says which points the checker does not give."""
        parts = [f"{name} ({most:g} points)" for name, most in self.by_hand.items()]
        return f"Left for a person: {listed(parts)}." if parts else ""

    @cached_property
    def _window_checks(self) -> list[Check]:
        of_the_class = {check.name for check in self.handout.checks()}
        return [check for check in self.checks if check.name not in of_the_class]


def names_in(handout: Handout) -> list[str]:
    """Return the names that a teacher may change: the class's, and then the methods'."""
    return [handout.game.title(), *(name for name in handout.methods if name != NEW)]


def first_settings(handout: Handout, language: Language) -> str:
    """Return the text of a new settings file, which asks for just what the handout does."""
    checks = groupby(handout.checks(with_window=True), key=lambda check: check.section)
    return render(
        f"{handout.game}/files/{SETTINGS_FILE}",
        handout=handout,
        language=language,
        policy=Policy(),
        deductions=USUAL_DEDUCTIONS,
        names=names_in(handout),
        sections={title: list(own) for title, own in checks},
    )
