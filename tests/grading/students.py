"""Right solutions under each fair reading, and a way to grade many at once.

In `solutions`, a line marked +name is there only under that reading, and -name only without it.
"""

import atexit
import os
import re
import shutil
from contextlib import ExitStack
from functools import cache

import pytest

from rollhold.grading.downloads.files import File
from rollhold.grading.downloads.submissions import Submission
from rollhold.grading.handouts.catalogue import handout_for
from rollhold.grading.solutions import SolutionGrader
from tests.support import ROOT

WINDOW = "SevensGUI.java"
FILES = ["Pig.java", "pig.py", "Sevens.java", "sevens.py", WINDOW]
SHARED = ExitStack()
atexit.register(SHARED.close)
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
    """Grade each text as a file of this name. A window is handed in with a right class."""
    if name == WINDOW:
        return grade_windows(*((solution("Sevens.java"), text) for text in texts))
    return _grader(name.partition(".")[0].lower()).grade([handed_in({name: t}) for t in texts])


def grade_windows(*pairs):
    """Grade each pair of a Sevens class and its window."""
    files = ({"Sevens.java": game, WINDOW: window} for game, window in pairs)
    return _grader("sevens", with_window=True).grade(list(map(handed_in, files)))


def handed_in(files):
    return Submission("", "", [File((name,), text.encode()) for name, text in files.items()])


@cache
def _grader(game, with_window=False):
    """Return a grader that all tests share, since each new one has to start the compiler."""
    return SHARED.enter_context(SolutionGrader(handout_for(game), with_window))


def bad(report):
    """Each check that did not earn its points, with its detail."""
    return {r.check.name: r.detail or report.problem for r in report.results if not r.is_good}
