"""Turns the checker's cases into the students' own tests, in Java or Python.

Those tests cannot set fields or replace methods, as the checker does. So they use only the cases
that real play can reach, and only what needs no person to judge it.
"""

import json
import re
import textwrap
from collections.abc import Iterator
from itertools import dropwhile, groupby, takewhile
from typing import NamedTuple

from rollhold.grading.assignment.languages import JAVA_TYPES, PYTHON_TYPES, Language
from rollhold.grading.assignment.settings import Settings
from rollhold.grading.handouts.calls import HOLD, NEW, Script, write_rolls
from rollhold.grading.handouts.handout import (
    Assertion,
    Case,
    Fact,
    Handout,
    Requirement,
    Role,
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
            about = writer.statement(Assertion("about", (check.requirement,)), depth=2)
            name = writer.spelt(f"test_{len(tests):02}_{check.name}")
            tests.append(UnitTest(check.name, name, f"{about}\n\n" + "\n\n".join(parts)))
    return tests


class _Writer:
    """Writes the lines of tests in one language."""

    def __init__(self, handout: Handout, language: Language) -> None:
        self._handout, self._is_java = handout, language is Language.JAVA

    def parts(self, requirement: Requirement) -> list[str]:
        """Return a paragraph of code for each case that can be tested."""
        methods = self._handout.methods
        cases = [case for case in requirement.cases if self._expected(case)]
        public = [case for case in cases if methods[case.method].role is not Role.HELPER]
        # Like the checker, we call a requirement's private helper directly if it has been written.
        helper = requirement.cases[0].method
        direct = [
            self._part(case, depth=3)
            for case in cases
            if case.method == helper and case not in public and self._is_playable(case)
        ]
        if not (direct and self._handout.helpers_are_graded):
            return list(dict.fromkeys(self._part(case, depth=2) for case in public))
        parts = [self._block([self._has(helper)], direct)]
        for later, own in groupby(public, lambda case: self._later_helpers(requirement, case)):
            if later:  # a student who is not yet at that step should not be held up by it
                terms = [
                    ("!" if self._is_java else "not ") + self._has(helper),
                    *map(self._has, later),
                ]
                parts.append(self._block(terms, [self._part(case, depth=3) for case in own]))
            else:
                parts += [self._part(case, depth=2) for case in own]
        return parts

    def tour(self) -> str:
        """Write the handout's short game, with a look at the scores after each call."""
        model = self._handout.model()
        about = Assertion("about", ("A few turns should go by the rules.",))
        paragraphs = [[about, Assertion("newGame")]]
        for call in self._handout.tour:
            model.play((call,))
            paragraphs.append([Assertion("play", (self._script((call,)),))])
            if call.name != HOLD:
                paragraphs[-1] += [Assertion("expectDiceRolled", (len(call.faces),))]
                paragraphs[-1] += [
                    Assertion("expect", (fact, getattr(model, fact.name)))
                    for fact in score_facts(self._handout)
                ]
        return "\n\n".join(
            "\n".join(self.statement(line, 2) for line in lines) for lines in paragraphs
        )

    def statement(self, assertion: Assertion, depth: int) -> str:
        """Write a call to one of the test's own methods, over several lines if it is long."""
        indent, name = _INDENT * depth, self.spelt(assertion.name)
        start, end = (f"{name}(", ");") if self._is_java else (f"self.{name}(", ")")
        values = [self._literal(value) for value in assertion.arguments]
        if len(line := f"{indent}{start}{', '.join(values)}{end}") <= WIDTH:
            return line
        inner = indent + _INDENT
        arguments = ",\n".join(self._wrapped(value, inner) for value in values)
        closing = end if self._is_java else f",\n{indent}{end}"
        return f"{indent}{start}\n{arguments}{closing}"

    def spelt(self, name: str) -> str:
        """Write a name in the language's own style: `likeThis` or `like_this`."""
        words: list[str] = re.findall(r"[A-Z]?[a-z0-9]+", name)
        if self._is_java:
            return words[0] + "".join(word.capitalize() for word in words[1:])
        return "_".join(words).lower()

    def _part(self, case: Case, depth: int) -> str:
        steps = [*self._steps(case), *self._expected(case)]
        return "\n".join(self.statement(step, depth) for step in steps)

    def _expected(self, case: Case) -> list[Assertion]:
        return [line for each in case.expected for line in each.assertions(case.position)]

    def _is_playable(self, case: Case) -> bool:
        """Whether ordinary calls can reach a case's position.

        Some positions exist only halfway through a method, such as after rollDice has rolled but
        before it has looked for a pair. The students' tests cannot set those up.
        """
        model = self._handout.model()
        model.play(case.position.routes[0])
        same_facts = all(getattr(model, name) == v for name, v in case.position.facts.items())
        return same_facts and list(case.position.dice) in ([], model.dice)

    def _steps(self, case: Case) -> Iterator[Assertion]:
        """Yield the lines that reach a case's position, and then make its calls."""
        position = case.position
        if any(position.routes):
            known = takewhile(
                lambda f: f.name not in position.left_open, score_facts(self._handout)
            )
            ways = " | ".join(map(self._script, position.routes))
            yield Assertion("given", (ways, *(position.facts[fact.name] for fact in known)))
        else:
            yield Assertion("newGame")
        if calls := tuple(call for call in case.calls if call.name != NEW):
            yield Assertion("play", (self._script(calls),))

    def _script(self, script: Script) -> str:
        """Write calls in the students' names. Brackets tell a method from our own step, `hold`."""
        calls = []
        for call in script:
            method = f"{self._handout.name_of(call.name)}({','.join(call.arguments)})"
            calls.append(
                f"{HOLD if call.name == HOLD else method} {write_rolls(*call.rolls)}".strip()
            )
        return "; ".join(calls)

    def _later_helpers(self, requirement: Requirement, case: Case) -> list[str]:
        """Return the private helpers of later steps that a case leans on."""
        _, *later = dropwhile(lambda own: requirement not in own, self._handout.sections.values())
        needed = (other for own in later for other in own if other.name in case.needs)
        methods = dict.fromkeys(each.method for other in needed for each in other.cases)
        return [name for name in methods if self._handout.methods[name].role is Role.HELPER]

    def _has(self, helper: str) -> str:
        """Write the condition that the student has written a private helper."""
        name = self._literal(self._handout.name_of(helper))
        returns = self._handout.methods[helper].returns
        if self._is_java:
            return f"has({name}, {JAVA_TYPES[returns]}.class)"
        return f"self.has({name}, {PYTHON_TYPES[returns]})"

    def _block(self, conditions: list[str], parts: list[str]) -> str:
        """Write some code that runs only if one of the conditions holds."""
        indent, body = _INDENT * 2, "\n\n".join(parts)
        condition = f"\n{indent * 2}{'||' if self._is_java else 'or'} ".join(conditions)
        if self._is_java:
            return f"{indent}if ({condition}) {{\n{body}\n{indent}}}"
        if len(conditions) > 1:
            condition = f"({condition})"
        return f"{indent}if {condition}:\n{body}"

    def _literal(self, value: int | str | Fact) -> str:
        if isinstance(value, Fact):
            value = self._handout.name_of(value.getter)
        return json.dumps(value) if self._is_java or isinstance(value, str) else str(value)

    def _wrapped(self, literal: str, indent: str) -> str:
        """Write a value on a line of its own. A long string is split into several."""
        if not literal.startswith('"'):
            return indent + literal
        room = WIDTH - len(indent) - len('+ "",')
        pieces = textwrap.wrap(literal[1:-1], room, drop_whitespace=False)
        joint = f'"\n{indent}+ "' if self._is_java else f'"\n{indent}"'
        return f'{indent}"{joint.join(pieces)}"'
