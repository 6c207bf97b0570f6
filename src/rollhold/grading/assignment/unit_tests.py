"""Turns the checker's cases into the students' own tests, in Java or Python.

Those tests cannot set fields or replace methods, as the checker does. So they use only the cases
that real play can reach, and only what needs no person to judge it.
"""

import json
import re
from collections.abc import Iterable
from itertools import dropwhile, groupby, takewhile
from typing import NamedTuple

from rollhold.grading.assignment.languages import JAVA_TYPES, PYTHON_TYPES, Language
from rollhold.grading.assignment.settings import Settings
from rollhold.grading.handouts.calls import HOLD, NEW, Script, write_rolls, write_script
from rollhold.grading.handouts.expectations import Is, Rolls
from rollhold.grading.handouts.handout import (
    Case,
    Fact,
    Handout,
    Requirement,
    Role,
    position_after,
    requirements_in,
)

WIDTH = 100
_INDENT = " " * 4


class UnitTest(NamedTuple):
    """The test method for one check."""

    check: str
    name: str
    body: str


def score_facts(handout: Handout) -> list[Fact]:
    """Return the scores, which a test reads to check that it has reached its starting position.

    Whose turn it is gets left out, because a student may not have written that method yet.
    """
    return [fact for fact in handout.facts if not (fact.when_false or fact.hidden_up_to)]


def unit_tests(settings: Settings) -> list[UnitTest]:
    """Return a test for each of the class's checks that can have one, in the handout's order.

    An extra test comes first. It plays a few turns and shows the first call that goes wrong, since
    that one bug may make many of the other tests fail.
    """
    writer = _Writer(settings.handout, settings.language)
    requirements = {each.name: each for each in requirements_in(settings.handout.sections)}
    tests = [UnitTest("", writer.spelt("test_00_a_few_turns"), writer.tour())]
    for check in settings.checks:
        if check.name in requirements and (parts := writer.parts(requirements[check.name])):
            about = writer.statement("about", [check.requirement], depth=2)
            name = writer.spelt(f"test_{len(tests):02}_{check.name}")
            tests.append(UnitTest(check.name, name, "\n".join([about, *parts])))
    return tests


def as_written(script: Script, handout: Handout) -> str:
    """Write calls in the students' names. Brackets tell a method from our own step, `hold`."""
    calls = []
    for call in script:
        method = f"{handout.name_of(call.name)}({','.join(call.arguments)})"
        calls.append(f"{HOLD if call.name == HOLD else method} {write_rolls(*call.rolls)}".strip())
    return "; ".join(calls)


class _Writer:
    """Writes the lines of tests in one language."""

    def __init__(self, handout: Handout, language: Language) -> None:
        self._handout, self._is_java = handout, language is Language.JAVA

    def parts(self, requirement: Requirement) -> list[str]:
        """Return the statements that try a requirement. There are none if no case can be tested."""
        methods = self._handout.methods
        cases = [case for case in requirement.cases if self._claims(case)]
        public = [case for case in cases if methods[case.method].role is not Role.HELPER]
        # Like the checker, we call a requirement's private helper directly if it has been written.
        helper = requirement.cases[0].method
        direct = [
            c for c in cases if c.method == helper and c not in public and self._is_playable(c)
        ]
        if not (direct and self._handout.helpers_are_graded):
            return self._checks(public, depth=2)
        parts = [self._block([self._has(helper)], direct)]
        for later, own in groupby(public, lambda case: self._later_helpers(requirement, case)):
            if later:  # a student who is not yet at that step should not be held up by it
                lacks = ("!" if self._is_java else "not ") + self._has(helper)
                parts.append(self._block([lacks, *map(self._has, later)], own))
            else:
                parts += self._checks(own, depth=2)
        return parts

    def tour(self) -> str:
        """Write the handout's short game, with a look at the scores after each call."""
        handout, cases = self._handout, []
        stops = [
            position_after(handout.model(), handout.facts, handout.tour[:at])
            for at in range(len(handout.tour) + 1)
        ]
        for before, call, after in zip(stops, handout.tour, stops[1:], strict=False):
            scores = [Is(fact, after.facts[fact.name]) for fact in score_facts(handout)]
            if call.name != HOLD:
                cases.append(Case(before, write_script((call,)), Rolls(len(call.faces)), *scores))
        about = self.statement("about", ["A few turns go by the rules."], depth=2)
        return "\n".join([about, *self._checks(cases, depth=2)])

    def statement(self, name: str, texts: list[str], depth: int) -> str:
        """Write a call to one of the test's own methods, over several lines if it is long."""
        indent, inner = _INDENT * depth, _INDENT * (depth + 1)
        start, end = (f"{name}(", ");") if self._is_java else (f"self.{name}(", ")")
        words = []  # each fits on a line
        for text in texts:
            # A long text is cut after a call if it can be, and otherwise after a word.
            *pieces, last = map(
                json.dumps, re.findall(r".{0,72}$|.{1,70}; |.{1,71} ", text)[:-1] or [""]
            )
            words += [f"{piece} +" if self._is_java else piece for piece in pieces] + [f"{last},"]
        words[-1] = words[-1].removesuffix(",") + end
        lines = [indent + start + words[0]]
        for word in words[1:]:
            if len(lines[-1]) + 1 + len(word) <= WIDTH and lines[-1].endswith(","):
                lines[-1] += f" {word}"
            else:
                lines.append(inner + word)
        return "\n".join(lines)

    def spelt(self, name: str) -> str:
        """Write a name in the language's own style: `likeThis` or `like_this`."""
        words: list[str] = re.findall(r"[A-Z]?[a-z0-9]+", name)
        if self._is_java:
            return words[0] + "".join(word.capitalize() for word in words[1:])
        return "_".join(words).lower()

    def _checks(self, cases: Iterable[Case], depth: int) -> list[str]:
        """Write a `check` for each case, after a `given` wherever the position changes."""
        lines = []
        for given, own in groupby(cases, self._given):
            lines.append(self.statement("given", [given], depth))
            for case in own:
                calls = tuple(call for call in case.calls if call.name != NEW)
                texts = [as_written(calls, self._handout) or "no calls", *self._claims(case)]
                lines.append(self.statement("check", texts, depth))
        return lines

    def _given(self, case: Case) -> str:
        position, handout = case.position, self._handout
        known = takewhile(lambda fact: fact.name not in position.left_open, score_facts(handout))
        scores = [position.facts[fact.name] for fact in known]
        arrow = f" -> {', '.join(map(str, scores))}" if any(scores) else ""
        ways = (as_written((*route, *case.first), handout) + arrow for route in position.routes)
        return " | ".join(ways) or "a new game"

    def _claims(self, case: Case) -> list[str]:
        claims = (claim for each in case.expected for claim in each.claims(case.position))
        return [
            re.sub(r"\w+(?=\()", lambda m: self._handout.name_of(m[0]), each) for each in claims
        ]

    def _is_playable(self, case: Case) -> bool:
        """Whether ordinary calls can reach a case's position.

        Some positions exist only halfway through a method, such as after rollDice has rolled but
        before it has looked for a pair. The students' tests cannot set those up.
        """
        model = self._handout.model()
        model.play(case.position.routes[0])
        same_facts = all(getattr(model, name) == v for name, v in case.position.facts.items())
        return same_facts and list(case.position.dice) in ([], model.dice)

    def _later_helpers(self, requirement: Requirement, case: Case) -> list[str]:
        """Return the private helpers of later steps that a case leans on."""
        _, *later = dropwhile(lambda own: requirement not in own, self._handout.sections.values())
        needed = (other for own in later for other in own if other.name in case.needs)
        methods = dict.fromkeys(each.method for other in needed for each in other.cases)
        return [name for name in methods if self._handout.methods[name].role is Role.HELPER]

    def _has(self, helper: str) -> str:
        """Write the condition that the student has written a private helper."""
        name = json.dumps(self._handout.name_of(helper))
        returns = self._handout.methods[helper].returns
        if self._is_java:
            return f"has({name}, {JAVA_TYPES[returns]}.class)"
        return f"self.has({name}, {PYTHON_TYPES[returns]})"

    def _block(self, conditions: list[str], cases: Iterable[Case]) -> str:
        """Write some code that runs only if one of the conditions holds."""
        indent, body = _INDENT * 2, "\n".join(self._checks(cases, depth=3))
        condition = f"\n{indent * 2}{'||' if self._is_java else 'or'} ".join(conditions)
        if self._is_java:
            return f"{indent}if ({condition}) {{\n{body}\n{indent}}}"
        if len(conditions) > 1:
            condition = f"({condition})"
        return f"{indent}if {condition}:\n{body}"
