"""`rollhold assign`: the teacher's settings, and the files that are made from them."""

import html
import json
import os
import re
import subprocess
import sys
import zipfile
from datetime import date, datetime
from pathlib import Path

import pytest

from rollhold.grading.assignment.gradescope import LIBRARIES
from rollhold.grading.assignment.languages import Language
from rollhold.grading.assignment.reading import read_settings
from rollhold.grading.assignment.settings import first_settings
from rollhold.grading.handouts.catalogue import handout_for
from tests.grading.homework import do_homework, edit_settings
from tests.support import posix_only

SETTINGS = Path("project/assignment.toml")


@pytest.mark.parametrize("game", ["pig", "sevens"])
@pytest.mark.parametrize("language", ["java", "python"])
def test_the_settings_start_as_the_handout_and_the_page_has_them_all(game, language, rollhold):
    assert rollhold(f"assign {game} project --language {language}").status == 0
    settings, usual = read_settings(Path("project")), handout_for(game)
    assert (settings.checks, settings.total) == (usual.checks(with_window=True), 100)
    assert (settings.handout.numbers, settings.handout.renamed) == (usual.numbers, {})
    window = {"window": 15} if (game, language) == ("sevens", "python") else {}
    assert settings.by_hand == {"style": 10, **window}

    page = html.unescape(Path("project/handout/assignment.html").read_text(encoding="utf-8"))
    wanted = [check.requirement for check in settings.checks]
    wanted += [method.purpose for method in usual.methods.values()]
    assert [text for text in wanted if text not in page] == []
    assert "base64,iVBOR" in page and "wins!" in page


def test_the_students_files_follow_the_settings(rollhold):
    rollhold("assign pig project")
    edit_settings(target=61, hold_at=17, Pig='"Hog"', restart='"anew"', welcome='"off"', style=20)
    said = rollhold("assign project").out
    assert "Pig.java: removed" in said and "Hog.java: made" in said and "GVdie" not in said
    texts = {p.name: p.read_text(encoding="utf-8") for p in Path("project/handout").iterdir()}
    page = texts["assignment.html"].partition("<body>")[2]
    assert (
        "score is 17 or more" in page
        and "worth 108 points" in page
        and "anew()" in texts["HogGUI.java"]
    )
    everything = re.sub("base64,.*", "", page) + texts["Hog.java"] + texts["HogTest.java"]
    assert (
        re.findall(r"\b(100|20 or more|restart|class Pig|constructor prints)\b", everything) == []
    )


def page_text():
    page = Path("project/handout/assignment.html").read_text(encoding="utf-8")
    return html.unescape(page.partition("<body>")[2])


def test_the_page_lists_the_deductions_and_the_holidays(rollhold, write):
    text = """game = "pig"
        due = "2026-11-24"
        holidays = ["2026-11-27", "2026-11-26"]
        [deductions]
        tabs = { points = 0.5, words = "Indent <all> blocks." }
        open-field = "off"
    """
    write(SETTINGS, text)
    rollhold("assign project")
    assert "Thursday 26 November 2026 and Friday 27 November 2026." in page_text()
    assert 'Indent <all> blocks.</td><td class="number">0.5' in page_text()
    assert "each field private" not in page_text()


@pytest.mark.parametrize(
    ("value", "why"),
    [
        ("1", 'tabs must be "off", or be written as'),
        ('{ points = -1, words = "A" }', "tabs must be a number from 0"),
        ('{ points = 1, words = " " }', "tabs needs some words"),
        ('{ points = 1, words = "A", part = "design" }', "tabs has the part 'design'"),
    ],
)
def test_a_wrong_deduction_is_refused_with_its_line(value, why, rollhold, write):
    write(SETTINGS, f'game = "pig"\n[deductions]\ntabs = {value}')
    assert f"line 3: {why}" in rollhold.refuses("assign project")


@pytest.mark.parametrize(
    ("game", "off", "gone", "kept"),
    [
        ("pig", "Step 4", ["autoGame()", "playerTurn()", "Sample output"], ["isPlayerTurn()"]),
        ("pig", "Step 5", ["isPlayerTurn()", "and <code>PigGUI"], ["autoGame()"]),
        ("sevens", "Step 6: the challenge", ["The challenge"], ["Step 6: the window"]),
        ("sevens", "Step 6", ["Step 6", "and <code>SevensGUI"], ["Step 5"]),
        ("sevens", "Accessor", ["getScore1 returns"], ["getScore1()"]),
        ("sevens", "show-dice", ["showDice prints"], ["showDice()"]),
        ("sevens", "num-held", ["getNumHeld()"], ["resetDice()"]),
    ],
)
def test_the_page_leaves_out_work_whose_checks_are_off(game, off, gone, kept, rollhold):
    rollhold(f"assign {game} project")
    assert all(text in page_text() for text in gone)
    checks = handout_for(game).checks(with_window=True)
    edit_settings(**{c.name: '"off"' for c in checks if c.section.startswith(off) or c.name == off})
    rollhold("assign project")
    assert [text for text in (*gone, *kept) if text in page_text()] == kept


def test_a_file_that_the_teacher_has_changed_is_never_overwritten(rollhold, write):
    write("project/handout/README.TXT", "here before")
    rollhold("assign pig project")
    write("project/handout/Pig.java", "mine")
    write("project/handout/GVdie.java", "mine too")
    write("project/handout/assignment.html", "my page")
    edit_settings(target=60, Pig='"Hog"')
    said = rollhold("assign pig project").out
    assert "Pig.java: kept, as you have changed it. It is no longer needed" in said
    assert "GVdie.java: kept, as you have changed it\n" in said
    assert "assignment.html: kept, as you have changed it. It does not fit the settings" in said
    kept = [Path("project/handout", n) for n in ("README.TXT", "Pig.java", "assignment.html")]
    assert [path.read_bytes() for path in kept] == [b"here before", b"mine", b"my page"]
    kept[2].unlink()
    assert "assignment.html: made" in rollhold("assign project").out


def test_assigning_again_changes_nothing(rollhold):
    rollhold("assign sevens project")
    assert rollhold("assign sevens project").out.startswith("Everything is up to date.")


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("target = 100", "targte = 50", "no setting 'targte'. Did you mean target?"),
        ("target = 100", "target = fifty", "target must be a whole number, and is 'fifty'"),
        ("target = 100", "target = 30", "the target must be from 50 to 300"),
        ("target = 100", "target 50", "cannot be read"),
        ("hold_at = 20", "hold_at = 5", "must hold at 10 to 30"),
        ("hold_at = 20", "target = 60", "repeats an earlier setting"),
        ('language = "java"', 'language = "rust"', "must be java or python"),
        ("holidays = []", 'holidays = ["26/11/2026"]', "must be a list of dates"),
        ("holidays = []", "due = 10/11/2026", 'must be written as "2026-10-30 23:59" is'),
        ("holidays = []", "due = 2026-10-30T23:59:00Z", "with no time zone"),
        ("welcome = 2", "due = 2026-10-30", "move due up"),
        ("welcome = 2", "welcome = -2", "must be a number from 0 to 1,000"),
        ("welcome = 2", "welcome = true", "must be a number"),
        ("welcome = 2", "window-roll = 2", "no setting 'window-roll' in [points]"),
        ("[penalties]", "[penalty]", "Did you mean penalties?"),
        ("compiling = 50", "compiling = 150", "from 0 to 100"),
        ("style = 10", "comment = 10", "marks.csv has another column"),
        ('Pig = "Pig"', 'Pig = "../Hog"', "Start with a capital letter"),
        ('Pig = "Pig"', 'Pig = "JButton"', "already use"),
        ('Pig = "Pig"', 'Pig = "GVdie"', "already use"),
        ('restart = "restart"', 'restart = "new"', "already use"),
        ('restart = "restart"', 'restart = "auto_game"', "something else has that name"),
    ],
)
def test_a_wrong_setting_is_refused_with_its_line(old, new, why, rollhold, write):
    text = first_settings(handout_for("pig"), Language.JAVA)
    write(SETTINGS, text.replace(old, new))
    line = text[: text.index(old)].count("\n") + 1
    for command in ("assign project", "check project project/handout"):
        said = rollhold.refuses(command)
        assert f"assignment.toml, line {line}: " in said and why in said


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_settings_as_people_type_them(encoding, write):
    lines = [
        "game = Pig",
        "target = 50.0",
        "due = 2026-10-30 9:00 # Friday",
        "holidays = [2026-11-26]",
    ]
    lines += ["[names]", "Pig = \u201cHog\u201d", "[points]", "welcome = 2,5", "restart = off"]
    write(SETTINGS, "\r\n".join(lines).encode(encoding))
    settings = read_settings(SETTINGS.parent)
    assert (settings.handout.target, settings.handout.class_name, settings.total) == (
        50,
        "Hog",
        97.5,
    )
    assert settings.policy.due == datetime(2026, 10, 30, 9)
    assert settings.policy.holidays == {date(2026, 11, 26)}


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("assign pig", "Name a game and then a folder"),
        ("assign elsewhere", "name a game before it"),
        ("assign chess elsewhere", "There is no game"),
        ("assign sevens project", "is for pig, not sevens"),
        ("assign project --language python", "is for java, not python"),
        ("check . project/handout", "has no assignment.toml"),
        ("check project project/handout --target 60", "--target"),
    ],
)
def test_bad_input(line, why, rollhold):
    rollhold("assign pig project")
    assert why in rollhold.refuses(line)
    assert not Path("elsewhere").exists()


@pytest.mark.slow
def test_faults_are_told_in_the_teachers_names_and_old_answers_do_not_fit(rollhold, write):
    rollhold("assign pig project --language python")
    old = do_homework("project")[0].read_text(encoding="utf-8")
    edit_settings(target=50, Pig='"Contest"', playerHolds='"hold"', isPlayerTurn='"myGo"')
    rollhold("assign project")
    new = do_homework("project")[0].read_text(encoding="utf-8")
    said = rollhold(["check", "project", write("pig.py", old)]).out
    assert "There is no method hold." in said and "The class Pig should be called Contest." in said

    write("contest.py", new.replace("self._player_is_up = False", "pass"))
    said = rollhold("check project contest.py").out
    assert "2. hold().\n    Expected: myGo is false.\n    Found: it is true." in said
    calls = re.search('rollhold check project contest.py --replay "(.*)"', said)[1]
    assert "myGo true" in rollhold(["check", "project", "contest.py", "--replay", calls]).out


@pytest.mark.slow
@posix_only
def test_gradescopes_script_grades_by_the_settings_with_only_its_own_libraries(rollhold, tmp_path):
    rollhold("assign pig project --language python")
    edit_settings(target=50, welcome=12)
    rollhold("assign project")
    root = tmp_path / "autograder"
    with zipfile.ZipFile("project/gradescope.zip") as archive:
        archive.extractall(root / "source")
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
    assert len((root / "source/requirements.txt").read_bytes().split()) == len(LIBRARIES)
    subprocess.run(["bash", "-n", root / "source/setup.sh"], check=True)

    for folder in ("submission", "venv/bin"):
        (root / folder).mkdir(parents=True)
    do_homework("project")[0].rename(root / "submission/pig.py")
    (root / "venv/bin/python").write_text(f'exec "{sys.executable}" "$@"', encoding="utf-8")
    (root / "venv/bin/python").chmod(0o755)
    script = (root / "source/run_autograder").read_text(encoding="utf-8")
    done = subprocess.run(
        ["bash", "-c", script.replace("/autograder", str(root))],
        env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"},
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    assert json.loads((root / "results/results.json").read_bytes())["score"] == 100
    assert "jinja2" in done.stderr
    assert not re.search("numpy|PySide6|matplotlib|starlette|segno|ifaddr", done.stderr)
