import pytest

from rollhold.grading.results import Status
from tests.grading.students import bad, every_solution, grade, needs_java, readings_of, solution
from tests.support import ROOT, in_the_sweep

pytestmark = pytest.mark.slow


@every_solution
@pytest.mark.parametrize("one_by_one", [False, *in_the_sweep(True)])
def test_no_fair_reading_loses_a_point(name, one_by_one):
    readings = readings_of(name)
    together = [reading for reading in readings if reading != "zeroes"]  # that needs a win at once
    choices = [(reading,) for reading in readings] if one_by_one else [(), together]
    reports = grade(name, *(solution(name, *choice) for choice in choices))
    for choice, report in zip(choices, reports, strict=True):
        assert bad(report) == {}, choice
        unsure = [result.check.name for result in report.having(Status.UNSURE)]
        assert unsure == (["auto-winner"] if "terse" in choice else []), choice


@pytest.mark.parametrize(("name", "points"), [("pig.py", 90), ("sevens.py", 75)])
def test_our_own_classes_get_full_marks(name, points):
    (report,) = grade(name, (ROOT / "src/rollhold/classic" / name).read_text(encoding="utf-8"))
    assert (bad(report), report.score, report.having(Status.UNSURE)) == ({}, points, [])


@needs_java
def test_near_names_and_a_messy_folder_cost_nothing(rollhold, write):
    text = solution("Pig.java", "packaged").replace("public class Pig", "class pigGame")
    for old, new in {
        "Pig()": "pigGame()",
        "getComputerScore": "getCpuScore",
        "getRound": "getCurrentRound",
    }.items():
        text = text.replace(old, new)
    write(
        "Game.java",
        text.replace("private int player", "private static int player").encode("cp1252"),
    )
    write("PigTest.java", "import org.junit.*; public class PigTest { }")
    write("GVdie-laptop.java", "public class GVdie { broken")
    write("__SHELL31.java", "public class __SHELL31 extends bluej.runtime.Shell { }")
    (report,) = rollhold.json("check pig .")["submissions"]
    assert report["score"] == 90
    assert report["notes"] == [
        "The class pigGame should be called Pig. It is used all the same.",
        "getCurrentRoundScore should be spelt getRoundScore. It is used all the same.",
        "getCpuScore should be spelt getComputerScore. It is used all the same.",
        "playerTurn is private, and is used anyway.",
    ]
