"""The checker against small wrong changes. ROLLHOLD_MUTANTS=all tries every one."""

import os
import random
import re

import pytest

from rollhold.grading.results import Status
from tests.grading.mutants import HARMLESS, mutants, pairs_of
from tests.grading.students import FILES, WINDOW, bad, blamed, every_solution, grade, needs_java

SAMPLE, PAIRS = 28, 4  # for each class
MOST_FOR_A_SLIP = 15
# These break a helper of the student's own, and with it every method that uses it.
DEARER = {
    "pig.py _turn: unfinished": 16,
    "sevens.py _total: unfinished": 16,
    "sevens.py _those: unfinished": 25,
    "sevens.py _those: return [die for die in self.dice if die.isHeld() != held]": 17,
}
# Each helper of the students' own, with the handout's methods that use it.
USERS = {
    # The fields, such as Pig's goal.
    "": "new playerWon computerWon playerRolls computerTurn playerTurn autoGame",
    "turn": "computerTurn playerTurn",
    "snakeeyes": "playerRolls computerTurn playerTurn",
    "total": "passDice isValidHand checkValidOptions autoTurn autoGame",
    "pair": "checkValidOptions autoTurn autoGame",
    "those": "rollDice passDice isValidHand checkValidOptions autoTurn autoGame",
}
# Where the blame rightly goes elsewhere.
BLAMED_ELSEWHERE = {
    # Either player may start after a reset, but the constructor relies on it.
    "sevens.py resetGame: self.first = False": "new",
    # A helper that returns nothing may have another job, so it is tried through its caller.
    "sevens.py _is_valid_hand: unfinished": "rollDice",
    # One line without its end is still a line. It shows only in a whole turn.
    "Sevens.java showDice: without System.out.println();": "autoTurn autoGame",
}


def points(reports, *statuses):
    return sum(r.check.points for report in reports for r in report.results if r.status in statuses)


def letters(name):
    return "new" if name in ("Pig", "Sevens", "__init__") else name.replace("_", "").lower()


def may_be_blamed(mutant):
    users = [USERS.get(letters(method), method) for method in mutant.methods]
    return set(map(letters, " ".join([*users, BLAMED_ELSEWHERE.get(mutant.label, "")]).split()))


def graded(name, chosen):
    """Return each mutant that compiles, with its report."""
    reports = grade(name, *(mutant.text for mutant in chosen))
    # A mutant that does not compile shows nothing about the checks, so it must be a rare one.
    problems = [report.problem for report in reports if report.problem]
    assert len(problems) <= len(reports) / 10, problems
    assert all(re.search(r"\.java:\d+: error|SyntaxError", why) for why in problems), problems
    return [(m, report) for m, report in zip(chosen, reports, strict=True) if not report.problem]


@pytest.mark.sweep
@every_solution
def test_each_slip_is_caught_costs_little_and_is_blamed_on_its_method(name, request):
    chosen, is_all = list(mutants(name)), os.environ.get("ROLLHOLD_MUTANTS") == "all"
    if name != WINDOW:
        request.getfixturevalue("impatient")
    if not is_all:
        chosen = random.Random(1).sample(chosen, 2 * SAMPLE if name == WINDOW else SAMPLE)
    found = graded(name, chosen)
    assert {m.label for m, report in found if not blamed(report)} - HARMLESS == set()
    assert {m.label: bad(r) for m, r in found if m.label in HARMLESS and bad(r)} == {}
    for mutant, report in found:
        cost = report.out_of - report.score
        assert cost <= DEARER.get(mutant.label, MOST_FOR_A_SLIP), (mutant.label, bad(report))
        if name == WINDOW:
            assert all(check.startswith("window-") for check in bad(report)), mutant.label
        else:
            methods = set(map(letters, blamed(report).values()))
            assert methods <= may_be_blamed(mutant), (mutant.label, bad(report))
    reports = [report for _, report in found]
    assert points(reports, Status.BLOCKED) <= points(reports, Status.BLOCKED, Status.FAILED) / 5


@pytest.mark.sweep
@pytest.mark.parametrize("name", [pytest.param(n, marks=needs_java) for n in FILES if n != WINDOW])
def test_two_slips_are_blamed_on_their_own_methods(name, impatient):
    """Two slips can hide where a fact is kept. An innocent method may then be blamed as well."""
    astray = []
    for mutant, report in graded(name, pairs_of(list(mutants(name)), PAIRS)):
        methods = set(map(letters, blamed(report).values()))
        assert methods & may_be_blamed(mutant), (mutant.label, bad(report))
        if methods - may_be_blamed(mutant):
            astray.append(mutant.label)
    assert len(astray) <= PAIRS / 4, astray


def test_every_harmless_change_is_still_made():
    assert HARMLESS - {mutant.label for name in FILES for mutant in mutants(name)} == set()
