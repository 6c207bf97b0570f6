"""The checker against small wrong changes. ROLLHOLD_MUTANTS=all tries every one."""

import os
import random
import re

import pytest

from rollhold.grading.marking.results import Status
from tests.grading.mutants import HARMLESS, mutants
from tests.grading.students import FILES, WINDOW, bad, every_solution, grade, solution

pytestmark = pytest.mark.slow

SAMPLE = 28  # for each solution
MOST_FOR_A_SLIP = 15


def points(reports, *statuses):
    return sum(r.check.points for report in reports for r in report.results if r.status in statuses)


@every_solution
def test_each_wrong_change_is_caught_and_costs_little(name, request):
    if name != WINDOW:
        request.getfixturevalue("impatient")
    chosen = list(mutants(name))
    if os.environ.get("ROLLHOLD_MUTANTS") != "all":
        chosen = random.Random(1).sample(chosen, SAMPLE)
    original, *reports = grade(name, solution(name), *(text for _, text in chosen))
    assert bad(original) == {}

    # A mutant that does not compile shows nothing about the checks, so it must be a rare one.
    problems = [report.problem for report in reports if report.problem]
    assert len(problems) <= len(reports) / 10, problems
    assert all(re.search(r"\.java:\d+: error|SyntaxError", why) for why in problems), problems

    graded = [(label, r) for (label, _), r in zip(chosen, reports, strict=True) if not r.problem]
    missed = {label for label, report in graded if not report.having(Status.FAILED)}
    assert missed - HARMLESS == set()
    assert {label: bad(r) for label, r in graded if label in HARMLESS and bad(r)} == {}
    costly = {label: bad(r) for label, r in graded if r.out_of - r.score > MOST_FOR_A_SLIP}
    assert costly == {}
    # A window has no getters to go round a dead button, or a crash as it opens. What lies behind
    # those cannot be judged by any means, so a window is allowed more.
    reports, share = [report for _, report in graded], 2 / 5 if name == WINDOW else 1 / 5
    assert points(reports, Status.BLOCKED) <= share * points(reports, Status.BLOCKED, Status.FAILED)


def test_every_harmless_change_is_still_made():
    assert HARMLESS - {label for name in FILES for label, _ in mutants(name)} == set()
