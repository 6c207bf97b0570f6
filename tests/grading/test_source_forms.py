"""Right solutions that are written or saved in unusual ways. None may lose a point."""

import json
import re

import pytest

from rollhold.grading.handouts.catalogue import handout_for
from rollhold.grading.solutions import SolutionGrader
from tests.grading.students import bad, changed, grade, handed_in, needs_java, solution

pytestmark = pytest.mark.slow
PYTHON, JAVA = solution("pig.py"), solution("Pig.java")
PYTHON_CLASS = re.sub(r"from .* import GVdie\n", "", PYTHON)
OWN_DIE = """import random
class GVdie:
    def __init__(self):
        self.value = 1
    def roll(self):
        self.value = random.randint(1, 6)
    def getValue(self):
        return self.value
"""


def notebook(*cells):
    code = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": ["class Notes:"]}, *code]})


def in_java_hold(code):
    return changed(
        "Pig.java", "public void playerHolds() {", f"public void playerHolds() {{ {code}"
    )


def faults_of(forms):
    """For each form that loses a point, what it lost. A form is a file's name and its text."""
    submissions = list(map(handed_in, forms.values()))
    with SolutionGrader(handout_for("pig")) as grader:
        reports = dict(zip(forms, grader.grade(submissions), strict=True))
    return {form: report.problem or bad(report) for form, report in reports.items() if bad(report)}


def test_python():
    wraps = "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.{}, encoding='utf-8')\n"
    first_try = PYTHON.replace("< 20", "< 19")
    forms = {
        "its own die": {"pig.py": OWN_DIE + PYTHON_CLASS},
        "in snake case": {"pig.py": (OWN_DIE + PYTHON_CLASS).replace("getValue", "get_value")},
        "in another file": {"pig.py": f"from die import GVdie\n{PYTHON_CLASS}", "die.py": OWN_DIE},
        "wraps the buffer": {"pig.py": wraps.format("buffer") + PYTHON},
        "detaches the buffer": {"pig.py": wraps.format("detach()") + PYTHON},
        "CR line ends": {"pig.py": PYTHON.replace("\n", "\r")},
        "a class in a string": {"pig.py": f'"""\nclass Pig:\n"""\n{PYTHON}'},
        "a notebook": {
            "Project 3.ipynb": notebook(
                "%pip install x", first_try, "Pig().autoGame()", "a b", PYTHON
            )
        },
    }
    assert faults_of(forms) == {}


@needs_java
def test_java():
    def pauses(code):
        return {"Pig.java": in_java_hold(f"try {{ {code}; }} catch (InterruptedException e) {{ }}")}

    hidden = JAVA.replace("public class Pig {", "class Pig { public enum Side { A, B }")
    assert hidden != JAVA
    forms = {
        "a record": {
            "Pig.java": in_java_hold("new Roll(1, 2);"),
            "Roll.java": "public record Roll(int one, int two) { }",
        },
        "a record first": {"Pig.java": f"record Roll(int one) {{ public enum E {{ }} }}\n{JAVA}"},
        "a public type inside": {"Pig.java": hidden},
        "below the main class": {"Main.java": f"public class Main {{ }}\n{hidden}"},
        "a Duration": pauses("Thread.sleep(java.time.Duration.ofSeconds(40))"),
        "the current thread": pauses("Thread.currentThread().sleep(40_000, 0)"),
        "a time unit": pauses("java.util.concurrent.TimeUnit.MINUTES.sleep(1)"),
        "a quote as a char": {"Pig.java": in_java_hold("char c = '\"'; /* \" class X { */")},
    }
    assert faults_of(forms) == {}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "pig.py",
            "import random, time\n"
            + changed(
                "pig.py",
                "< 20",
                "< random.randint(0, 9) + random.Random().randint(0, 9)"
                " + random.Random(time.time()).randint(0, 22)",
            ),
        ),
        pytest.param(
            "Pig.java",
            changed(
                "Pig.java",
                "< 20",
                "< Math.random() * 9 + new java.util.Random().nextInt(9)"
                " + java.util.concurrent.ThreadLocalRandom.current().nextInt(0, 22)",
            ),
            marks=needs_java,
        ),
    ],
    ids=["Python", "Java"],
)
def test_a_solutions_own_random_numbers_are_the_same_every_time(name, text):
    first, *others = grade(name, text, text, text)
    assert not first.problem and bad(first) and others == [first, first]
