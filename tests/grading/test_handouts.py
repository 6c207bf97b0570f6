"""The handouts as data, for any target and limit."""

import ast
import re

import pytest

from rollhold.errors import RollholdError
from rollhold.grading.handouts.catalogue import HANDOUTS
from rollhold.grading.handouts.handout import checks_in
from rollhold.grading.handouts.pig import pig_handout
from rollhold.grading.handouts.sevens import sevens_handout
from rollhold.grading.solutions import SolutionGrader
from tests.grading.students import WINDOW, bad, handed_in, needs_java, readings_of, solution
from tests.support import ROOT


def graded_by(handout, students):
    with SolutionGrader(handout, with_window=WINDOW in students[0]) as grader:
        return [bad(report) for report in grader.grade(list(map(handed_in, students)))]


@pytest.mark.slow
@pytest.mark.parametrize(("target", "hold_at"), [(30, 10), (70, 30), (300, 23)])
@pytest.mark.sweep
def test_pig_is_graded_by_its_own_numbers(target, hold_at):
    def pig(target, hold_at, *readings):
        text = solution("pig.py", *readings).replace("< 20", f"< {hold_at}")
        return {"pig.py": text.replace("= 100", f"= {target}")}

    fair = set(readings_of("pig.py")) - {"zeroes"}
    students = [pig(target, hold_at), pig(target, hold_at, *fair)]
    students += [pig(target, hold_at + 1), pig(target + 1, hold_at)]
    *right, late, far = graded_by(pig_handout(target, hold_at), students)
    assert right == [{}, {}]
    assert set(late) == {"computer-twenty", "player-turn"}
    assert {"player-won", "computer-won"} <= set(far)


@needs_java
@pytest.mark.slow
@pytest.mark.parametrize("target", [45, 200])
@pytest.mark.sweep
def test_sevens_is_graded_by_its_own_target(target):
    students = [
        {name: solution(name).replace("77", str(own)) for name in ("Sevens.java", WINDOW)}
        for own in (target, target + 1)
    ]
    right, far = graded_by(sevens_handout(target), students)
    assert right == {} and "game-over" in far


@pytest.mark.parametrize(
    ("handout", "numbers", "why"),
    [
        (pig_handout, (100, 9), "must hold at 10 to 30"),
        (pig_handout, (49, 20), "the target must be from 50 to 300"),
        (sevens_handout, (44,), "from 45 to 200"),
    ],
)
def test_numbers_that_the_cases_cannot_use_are_refused(handout, numbers, why):
    with pytest.raises(RollholdError, match=why):
        handout(*numbers)


def test_the_points_add_up_as_in_the_handouts():
    sevens = sevens_handout()
    parts = pig_handout().sections, sevens.sections, sevens.window.sections
    assert [sum(check.points for check in checks_in(part)) for part in parts] == [90, 75, 15]


def test_generic_code_names_no_method():
    methods = {name for each in HANDOUTS.values() for name in each().methods if not name.islower()}
    paths = (ROOT / "src/rollhold/grading").rglob("*.py")
    generic = [path for path in paths if path.parent.name not in HANDOUTS]
    for path in generic:
        code = re.sub(r'(?s)""".*?"""', "", ast.unparse(ast.parse(path.read_bytes())))
        assert methods.isdisjoint(re.findall(r"\w+", code)), path
    assert len(generic) > 20 and len(methods) > 20
