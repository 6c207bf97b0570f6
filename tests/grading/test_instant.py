import pytest

from rollhold.grading.handouts.catalogue import handout_for
from tests.grading.courses import GOOD, WRONG
from tests.grading.instant import InstantGrader
from tests.grading.students import grade, handed_in
from tests.grading.teacher import BROKEN


@pytest.mark.slow
def test_the_instant_grader_agrees_with_the_real_one():
    texts = GOOD, WRONG, BROKEN, "print()"
    with InstantGrader(handout_for("pig")) as grader:
        instant = grader.grade([handed_in({"pig.py": text}) for text in texts])
    for reports in (instant, grade("pig.py", *texts)):
        found = [(report.score, report.compiles) for report in reports]
        assert found == [(90, True), (88, True), (0, False), (0, True)]
