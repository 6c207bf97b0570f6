"""A process that is killed from outside, as on a machine short of memory, is never a grade."""

import errno
import json
import os
import signal
import sys
import time
from contextlib import nullcontext
from pathlib import Path

import pytest

from rollhold.grading import solutions
from rollhold.grading.running import jdk
from rollhold.grading.solutions import SolutionGrader
from rollhold.system import supervisor
from rollhold.system.child import Child
from tests.grading.courses import BLUE, GOOD, RED, gradebook, grades_in, named, rows_of
from tests.grading.students import changed, grade, needs_java, solution
from tests.grading.teacher import CLASS, UPLOAD

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="looks at Linux's processes"),
]
ALWAYS = 10**6


@pytest.fixture
def kill(monkeypatch):
    """Kill a child's program, so many times, just as it is sent a line that has some text in it."""
    send, plan = Child.send, {"times": 0}

    def send_too_late(child, line):
        if plan["times"] and plan["text"] in line:
            plan["times"] -= 1
            while not (programs := supervisor._descendants(child._process.pid)):
                time.sleep(0.01)  # it has only just been started
            os.kill(programs[-1], plan["signal"])
        send(child, line)

    monkeypatch.setattr(Child, "send", send_too_late)
    return lambda text, times, how=signal.SIGKILL: (
        plan.update(text=text, times=times, signal=how) or plan
    )


@pytest.mark.parametrize("text", ["computerTurn", "Pig.java"], ids=["the host", "the compiler"])
def test_what_is_killed_once_is_tried_again(text, kill, every_jdk):
    plan = kill(text, 1)
    (report,) = grade("Pig.java", solution("Pig.java"))
    assert (report.score, plan["times"]) == (90, 0)


@needs_java
def test_a_compiler_that_is_always_killed_gives_no_score_and_no_penalty(kill):
    kill("Pig.java", ALWAYS)
    (report,) = grade("Pig.java", solution("Pig.java"))
    assert (report.score, report.compiles) == (None, True) and "no fault of" in report.problem


def test_a_student_whose_host_is_always_killed_has_no_grade_until_the_next_check(
    real_teacher, kill
):
    teacher, files = real_teacher, {named("canvas", pupil, "pig.py"): GOOD for pupil in (RED, BLUE)}
    files[named("canvas", BLUE, "pig.py")] = GOOD.replace("player_holds", "playerHolds")
    kill("playerHolds", ALWAYS, signal.SIGTERM)
    teacher.check(files, book=gradebook("canvas", CLASS))
    teacher.mark(style="10")
    assert teacher.check() == {"Blue, Bo": None, "Red, Al": 100}
    assert teacher.found["submissions"][0]["score"] is None
    assert "The checker failed" in teacher.to_do("Blue, Bo") and "marks" not in teacher.to_do(
        "Blue, Bo"
    )
    assert grades_in(UPLOAD / "gradebook.csv") == ["100", "", ""]
    assert [row["score"] for row in rows_of(Path("project/grades.csv"))] == ["", "90"]
    assert "Not checked" in teacher.rollhold("check project").out
    kill("", 0)
    assert teacher.check() == {"Blue, Bo": 100, "Red, Al": 100}


def test_gradescope_gets_no_results_from_a_failure_of_ours(rollhold, write, kill):
    kill("computer_turn", ALWAYS)
    ran = rollhold(["check", "pig", write("pig.py", GOOD), "--feedback", "out"])
    assert ran.status == 1 and "no score" in ran.out and not Path("out/results.json").exists()


def test_a_full_disk_is_not_the_students_error(monkeypatch):
    def full(path, data):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", full)
    (report,) = grade("pig.py", GOOD)
    assert report.score is None and "no space left" in report.problem


def test_a_bot_that_is_killed_has_no_score(rollhold, write):
    write("bot.py", "import os\ndef roll_again(p): os.kill(os.getpid(), 9)")
    (report,) = json.loads(rollhold("check pig bot.py --bots --target 12 --json").out)[
        "submissions"
    ]
    assert report["score"] is None and "The checker failed" in report["problem"]


@pytest.fixture
def runs(monkeypatch):
    """Has an item for each solution that has been run."""
    runs, report = [], SolutionGrader.report
    monkeypatch.setattr(SolutionGrader, "report", lambda *given: runs.append(1) or report(*given))
    return runs


def test_identical_files_share_a_run_whoever_uploaded_them(teacher, runs):
    teacher.check({named("canvas", p, "pig.py", upload=p.number): GOOD for p in CLASS})
    assert len(runs) == 1


@pytest.mark.parametrize("language", ["Python", pytest.param("Java", marks=needs_java)])
def test_results_do_not_outlive_an_upgrade(language, teacher, runs, compilers, monkeypatch):
    name = "pig.py" if language == "Python" else "Pig.java"
    teacher.check({named("canvas", RED, name): solution(name)})
    teacher.check()
    assert len(runs) == 1
    if language == "Python":
        monkeypatch.setattr("platform.python_version", lambda: "3.99.0")
    else:
        compiler, newer = compilers(jdk.find_jdk()), jdk.find_jdk()._replace(version="99")
        monkeypatch.setattr(solutions, "find_jdk", lambda: newer)
        monkeypatch.setattr(solutions, "started_compiler", lambda *_: nullcontext(compiler))
    teacher.check()
    assert len(runs) == 2


def test_a_compile_error_names_the_version_of_java(every_jdk):
    (report,) = grade("Pig.java", changed("Pig.java", "return round;", "return rund;"))
    assert report.problem.startswith(f"It does not compile with Java {every_jdk.version}.")
    assert report.compile_error == "Pig.java:15: error: cannot find symbol symbol: variable rund"
