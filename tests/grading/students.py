"""Right solutions under each fair reading, and a way to grade many at once.

In `solutions`, a line marked +name is there only under that reading, and -name only without it.
"""

import os
import re
import shutil

import pytest

from rollhold.grading.downloads.files import File
from rollhold.grading.handouts.catalogue import handout_for
from rollhold.grading.results import Status
from rollhold.grading.solutions import SolutionGrader
from tests.support import ROOT

WINDOW = "SevensGUI.java"
FILES = ["Pig.java", "pig.py", "Sevens.java", "sevens.py", WINDOW]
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


def changed(name, *olds_and_news):
    return edited(solution(name), *olds_and_news)


def edited(text, *olds_and_news):
    """Replace the first of each old text with the new one that follows it."""
    for old, new in zip(olds_and_news[::2], olds_and_news[1::2], strict=True):
        assert old in text
        text = text.replace(old, new, 1)
    return text


def grade(name, *texts):
    """Grade each text as a file of this name. A window is handed in with a right class."""
    if name == WINDOW:
        return grade_windows(*((solution("Sevens.java"), text) for text in texts))
    return _graded(name.partition(".")[0].lower(), ({name: text} for text in texts))


def grade_windows(*pairs):
    """Grade each pair of a Sevens class and its window."""
    files = ({"Sevens.java": game, WINDOW: window} for game, window in pairs)
    return _graded("sevens", files, with_window=True)


def handed_in(files):
    return [File((name,), text.encode()) for name, text in files.items()]


def _graded(game, students, with_window=False):
    with SolutionGrader(handout_for(game), with_window) as grader:
        return grader.grade(list(map(handed_in, students)))


def bad(report):
    """Each check that did not earn its points, with its detail."""
    return {r.check.name: r.detail or report.problem for r in report.results if not r.is_good}


def blamed(report):
    """Each failed check, with the method that it blames."""
    return {result.check.name: result.method for result in report.having(Status.FAILED)}
