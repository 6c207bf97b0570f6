"""What the parsers point out for the teacher, and where a compiler's errors stand."""

from dataclasses import replace

import pytest

from rollhold.grading.handouts.catalogue import handout_for
from rollhold.grading.solutions import SolutionGrader
from tests.grading.homework import do_homework
from tests.grading.instant import InstantGrader
from tests.grading.students import edited, handed_in, needs_java
from tests.support import ROOT

pytestmark = pytest.mark.slow

ANSWERS = {
    name: (ROOT / "tests/grading/answers" / name).read_text(encoding="utf-8")
    for name in ("Pig.java", "pig.py")
}
JAVA = pytest.param("java", marks=needs_java)
PIG = handout_for("pig")


def read(files, handout=PIG, kind=InstantGrader):
    with kind(handout) as grader:
        return grader.grade([handed_in(files)])[0]


def line_of(report, place):
    (listing,) = (each for each in report.listings if each.path == place.path)
    return listing.lines[place.line - 1]


@pytest.mark.parametrize("game", ["pig", "sevens"])
@pytest.mark.parametrize("language", [JAVA, "python"])
def test_the_model_answers_get_none_but_the_given_title_does(game, language, rollhold):
    rollhold(f"assign {game} project --language {language}")
    given = {path.name: path.read_text(encoding="utf-8") for path in do_homework("project")}
    report = read(given, handout_for(game))
    assert (report.hints, len(report.listings)) == ([], 2)

    unsigned = {name: text.replace("by Red", "by YOUR NAME") for name, text in given.items()}
    report = read(unsigned, handout_for(game))
    (hint,) = report.hints
    assert hint.style == "old-title" and "by YOUR NAME" in line_of(report, hint)


@pytest.mark.parametrize("game", ["pig", "sevens"])
def test_the_manuals_classes_get_none(game):
    text = (ROOT / f"src/rollhold/classic/{game}.py").read_text(encoding="utf-8")
    assert read({f"{game}.py": text}, handout_for(game)).hints == []


JAVA_CASES = [
    ("private int roundScore", "int roundScore", "open-field", "roundScore"),
    ("private GVdie die2;", "public GVdie die2, die3;", "open-field", "die2 and die3"),
    ("private static final int HOLD", "public static final int HOLD", None, ""),
    ("private void rollDice", "public void rollDice", "open-helper", "rollDice"),
    ("playerScore >= WINNING_SCORE", "playerScore > 99", "bare-number", "99 at line"),
    ("int turns = 0", "int turns = 100 - 100", None, ""),
    ("/** Starts a new game. */", "", "no-comment", "restart"),
    ("/** Starts a new game. */", "// Again.\n\n@Deprecated", None, ""),
    ("/** Starts a new game. */\n    public void restart() {", "void restart()\n{\n// A", None, ""),
    ("int turns = 0", "int turns = 0, Total, so_far, MOST", "bad-name", "Total, so_far and MOST"),
    ("int turns = 0", "int turns = 0; final int MOST = 1", None, ""),
]
PYTHON_CASES = [
    ("self._dice = ", "self.dice = self._dice = ", "open-field", "dice"),
    ("self._dice = ", "self.GOAL = self._dice = ", None, ""),
    ("def _faces", "def faces", "open-helper", "faces"),
    ("def getRoundScore", "def get_round_score", None, ""),
    ("self._player >= WINNING_SCORE", "100 <= self._player", "bare-number", "100 at line"),
    ('"""Starts a new game."""', "", "no-comment", "restart"),
    ('"""Starts a new game."""', "# Again.", None, ""),
    ("turns = 0", "turns = TotalTurns = so_far = 0", "bad-name", "TotalTurns"),
]


@pytest.mark.parametrize(
    ("name", "old", "new", "style", "detail"),
    [
        *(pytest.param("Pig.java", *case, marks=needs_java) for case in JAVA_CASES),
        *(("pig.py", *case) for case in PYTHON_CASES),
    ],
)
def test_each_fault_gets_one_hint_at_its_line(name, old, new, style, detail):
    report = read({name: edited(ANSWERS[name], old, new)})
    assert [hint.style for hint in report.hints] == ([style] if style else [])
    for hint in report.hints:
        assert hint.detail.startswith(detail)
        assert detail.replace(",", "").split()[0] in line_of(report, hint)
    assert report.score == 90


def test_a_method_that_their_window_calls_may_be_public():
    files = {"pig.py": edited(ANSWERS["pig.py"], "def _faces", "def faces")}
    assert read(files | {"pig_gui.py": "print(game.faces())"}).hints == []


@pytest.mark.parametrize("name", [pytest.param("Pig.java", marks=needs_java), "pig.py"])
def test_the_handouts_own_names_and_target_are_noticed_only_where_the_teachers_differ(name):
    ours = replace(handout_for("pig", target=80), renamed={"Pig": "Hog", "restart": "anew"})
    assert read({name: ANSWERS[name]}, ours).kept == ["Pig", "restart", "the target 100"]
    done = edited(ANSWERS[name], "= 100", "= 80").replace("Pig", "Hog").replace("restart", "anew")
    assert read({name: done}, ours).kept == read({name: ANSWERS[name]}).kept == []

    strange = replace(PIG, renamed={old: f"x{at}" for at, old in enumerate(["Pig", *PIG.methods])})
    report = read({name: ANSWERS[name]}, strange)
    assert "No class x0" in report.problem and "playerRolls" in report.kept


@pytest.mark.parametrize(
    ("files", "wrong"),
    [
        pytest.param(
            {"mine.java": edited(ANSWERS["Pig.java"], "die1.roll", "x.roll", "turns++", "y++")},
            ["x.roll", "y++"],
            marks=needs_java,
        ),
        ({"pig.py": edited(ANSWERS["pig.py"], "turns = 0", "turns = = 0")}, ["= = 0"]),
        ({"pig.py": edited(ANSWERS["pig.py"], "HOLD_AT = 20", "HOLD_AT = twenty")}, ["twenty"]),
        ({"pig.py": ANSWERS["pig.py"], "pig_gui.py": "a = 1\nb = = 2\n"}, ["= = 2"]),
    ],
)
def test_a_compilers_errors_stand_at_their_lines(files, wrong):
    report = read(files, kind=SolutionGrader)
    assert len(report.errors) == len(wrong)
    assert all(text in line_of(report, at) for text, at in zip(wrong, report.errors, strict=True))
