"""Right solutions under each fair reading, and a way to grade many at once.

In `solutions`, a line marked +name is there only under that reading, and -name only without it.
"""

import os
import re
import shutil

import pytest

from rollhold.grading.downloads.submissions import Submission
from rollhold.grading.downloads.unpacking import File
from rollhold.grading.solutions import SolutionGrader
from tests.support import ROOT

FILES = ["Pig.java", "pig.py", "Sevens.java", "sevens.py"]
_MARK = re.compile(r" (?://|#)([+-])(\w+)$")
needs_java = pytest.mark.skipif(
    not (shutil.which("javac") or os.environ.get("CI")), reason="needs a JDK"
)
every_solution = pytest.mark.parametrize(
    "name", [pytest.param(name, marks=needs_java if "java" in name else ()) for name in FILES]
)


def _lines(name):
    return (ROOT / "tests/grading/solutions" / name).read_text(encoding="utf-8").splitlines()


def readings_of(name):
    return sorted({found[2] for line in _lines(name) if (found := _MARK.search(line))})


def solution(name, *readings):
    marked = ((_MARK.sub("", line), _MARK.search(line)) for line in _lines(name))
    return "\n".join(
        line for line, mark in marked if not mark or (mark[2] in readings) == (mark[1] == "+")
    )


def changed(name, old, new):
    assert old in solution(name)
    return solution(name).replace(old, new, 1)


def grade(name, *texts):
    submissions = [Submission("", "", [File((name,), text.encode())]) for text in texts]
    with SolutionGrader(name.partition(".")[0].lower()) as grader:
        return grader.grade(submissions)


def bad(report):
    """Each check that did not earn its points, with its detail."""
    return {r.check.name: r.detail or report.problem for r in report.results if not r.is_good}
