"""No grade moves unless the teacher is told why."""

import shutil
from datetime import timedelta
from pathlib import Path

import pytest

from tests.grading import instant
from tests.grading.courses import (
    BLUE,
    GOOD,
    GREEN,
    RED,
    WRONG,
    as_csv,
    gradebook,
    named,
    rows_of,
    zipped,
)
from tests.grading.homework import edit_settings
from tests.grading.students import WINDOW, changed, needs_java, solution
from tests.grading.teacher import BROKEN, CLASS, MARKS, MONDAY, handed_in

pytestmark = pytest.mark.slow

GRADES = {"Al Red": 100, "Bo Blue": 98, "Zoë Green": 100}


@pytest.fixture
def marked(teacher):
    """A teacher who has given final grades to a class from Brightspace."""
    edit_settings(due='"2026-10-30 23:59"')
    teacher.check(handed_in("brightspace"))
    teacher.mark(style="10")
    assert teacher.check() == GRADES and teacher.found["changes"] == []
    return teacher


def test_the_teachers_own_changes_are_listed_first_and_once(marked):
    marked.mark("12", style="7")
    edit_settings(due='"2026-10-30 23:59"  # a comment changes nothing')
    said = marked.rollhold("check project").out
    assert said.startswith(
        "Grades that have moved\n  Bo Blue: From 98 to 95, because of a mark (style)."
    )
    assert "From 98 to 95" in Path("project/class.html").read_text(encoding="utf-8")
    edit_settings(due='"2026-10-29 09:00"')
    marked.check()
    assert marked.found["changes"][1] == {"id": "12", "from": 95, "to": 75, "why": "a setting"}
    assert marked.found["to_do"] == []


def test_the_same_file_again_but_late_stays_on_the_list_until_it_is_seen(marked):
    assert marked.check({named("brightspace", RED, "pig.py", MONDAY): GOOD})["Al Red"] == 70
    assert marked.why("11") == "lateness"
    marked.check()
    assert marked.why("11") is None
    assert marked.to_do("Al Red").startswith("From 100 to 70, because of lateness.")
    marked.check(options="--seen")
    assert marked.found["to_do"] == []


def test_a_deleted_column_is_listed_until_it_is_put_back(marked, write):
    marked.mark("11", adjustment="-5")
    marked.check()
    saved, rows = MARKS.read_bytes(), rows_of(MARKS)
    kept = [column for column in rows[0] if column != "adjustment"]
    write(MARKS, as_csv([kept, *([row[column] for column in kept] for row in rows)]))
    assert marked.check()["Al Red"] == 100
    assert "column is gone from marks.csv (adjustment)" in marked.to_do("Al Red")
    write(MARKS, saved)
    assert marked.check()["Al Red"] == 95 and marked.to_do("Al Red") == ""


def test_a_new_checker_is_named_as_the_cause(marked, monkeypatch):
    shutil.rmtree("project/.rollhold/cache")
    fill_in = instant.InstantGrader._fill_in
    monkeypatch.setattr(
        instant.InstantGrader,
        "_fill_in",
        lambda self, report, files, progress: fill_in(
            self, report, [file._replace(data=GOOD.encode()) for file in files], progress
        ),
    )
    assert marked.check()["Bo Blue"] == 100 and marked.why("12") == "the checker"
    assert "From 98 to 100" in marked.to_do("Bo Blue")


def test_a_student_who_changes_group(teacher):
    files = {"A_1_assignsubmission_file/pig.py": GOOD, "B_2_assignsubmission_file/pig.py": WRONG}
    groups = {RED: "A", BLUE: "B", GREEN: "A"}
    teacher.check(files, book=gradebook("moodle", CLASS, groups=groups))
    teacher.mark(style="10")
    teacher.check()
    assert (
        teacher.check(book=gradebook("moodle", CLASS, groups=groups | {GREEN: "B"}))["Zoë Green"]
        == 98
    )
    assert teacher.why("13") == "an upload" and "set marked_upload to 1" in teacher.to_do(
        "Zoë Green"
    )
    teacher.mark("13", marked_upload="1")
    teacher.check(options="--seen")
    assert teacher.to_do("Zoë Green") == ""


@needs_java
def test_an_emailed_class_leaves_the_window_in_place(real_teacher, write):
    write("project/assignment.toml", 'game = "sevens"')
    first = {
        "Project/Sevens.java": changed("Sevens.java", "77", "78"),
        f"Project/{WINDOW}": solution(WINDOW),
    }
    real_teacher.check({named("canvas", RED, "Project.zip"): zipped(first)})
    real_teacher.mark(style="10")
    assert real_teacher.check()["redal"] < 100
    write("Sevens.java", solution("Sevens.java"))
    assert real_teacher.check(options="Sevens.java --student 11") == {"redal": 100}
    assert "may be a solution too" not in real_teacher.to_do("redal")


def test_an_essay_is_refused_and_any_import_can_be_undone(marked, write):
    december = MONDAY + timedelta(days=30)
    write("essay.zip", zipped({named("brightspace", RED, "essay.pdf", december): "%PDF"}))
    assert "another assignment's" in marked.rollhold.refuses("check project essay.zip")
    assert marked.check() == GRADES

    write("late.zip", zipped({named("brightspace", RED, "pig.py", december): WRONG, "a.txt": ""}))
    assert "To take it back, check with --undo 2." in marked.rollhold("check project late.zip").out
    assert marked.check(options=f"{write('pig.py', GOOD)} --student 12")["Al Red"] == 0
    assert "1 (all.zip), 2 (late.zip) and 3 (pig.py)" in marked.rollhold.refuses(
        "check project --undo 7"
    )
    assert marked.check(options="--undo 2") == GRADES | {"Bo Blue": 100}
    assert marked.to_do("Al Red") == "" and marked.found["strays"] == []
    assert [path.name for path in Path("project/work/Al-Red-11").iterdir()] == ["1"]


def test_a_mark_made_on_an_undone_upload_is_not_taken_for_the_next_ones(marked):
    marked.check({named("brightspace", BLUE, "pig.py", MONDAY): GOOD})
    marked.mark("12", marked_upload="2")
    marked.check(options="--undo 2")
    assert "set marked_upload to 1" in marked.to_do("Bo Blue")
    marked.check({named("brightspace", BLUE, "pig.py", MONDAY): f"{GOOD}# other"})
    assert "set marked_upload to 3" in marked.to_do("Bo Blue")


def test_a_dropped_student_is_listed_and_keeps_their_marks(marked):
    shutil.rmtree("project/work/Bo-Blue-12")
    assert "Bo Blue" not in marked.check()
    assert marked.found["changes"][0] | {"why": ""} == {
        "id": "12",
        "from": 98,
        "to": None,
        "why": "",
    }
    assert marked.check(handed_in("brightspace")) == GRADES and marked.why("12") == "an upload"


@pytest.mark.parametrize(
    ("heading", "status", "cell", "grade"),
    [
        ("Due date", "Submitted", "Monday, 2 November 2026, 11:59 PM", 100),
        ("Due date", "Submitted", "Friday, 30 October 2026, 11:59 PM", 70),
        ("Due date", "Submitted", "02/11/2026, 23:59", None),
        ("Fälligkeitsdatum", "Abgegeben", "Montag, 2. November 2026, 23:59", None),
        ("Bemerkung", "Verlängerung bis: Montag, 2. November 2026, 23:59", "", None),
    ],
)
def test_a_students_own_due_date_is_used_or_asked(heading, status, cell, grade, teacher):
    edit_settings(due='"2026-10-30 23:59"')
    rows = rows_of(gradebook("moodle", CLASS, times={GREEN: MONDAY}))
    rows = [row | {heading: ""} for row in rows[:2]] + [rows[2] | {"Status": status, heading: cell}]
    teacher.check(handed_in("moodle"), book=as_csv([rows[0], *(row.values() for row in rows)]))
    teacher.mark(style="10")
    assert teacher.check() == GRADES | {"Zoë Green": grade}
    if grade is None:
        assert "Enter extension" in teacher.to_do("Zoë Green")
        teacher.mark("13", extension="0")
        assert teacher.check()["Zoë Green"] == 70


@pytest.mark.parametrize("due", ["2026-10-30 1700", "2026-10-30T17", "2026-10-30 17"])
def test_a_time_without_its_colon_is_refused(due, teacher):
    edit_settings(due=f'"{due}"')
    assert "due must be written as" in teacher.rollhold.refuses("check project")


@pytest.mark.parametrize(
    ("comments", "why"),
    [
        (['"Good', "", ""], "line 2: a quote is opened, and never closed"),
        (["", '"Good', '"Fine, but late"'], "line 3: a quote is opened, and never closed"),
        (["", "", '"Good'], "line 4: a quote is opened, and never closed"),
        (['"Good', 'A font of 12"', ""], "row 2: a quote is not closed before the line of Bo Blue"),
    ],
)
def test_an_unclosed_quote_is_refused_with_its_line(comments, why, marked, write):
    lines = [f"{p.name},{p.number},9,{comment}" for p, comment in zip(CLASS, comments, strict=True)]
    write(MARKS, text := "\n".join(["student,id,style,comment", *lines]))
    assert why in marked.rollhold.refuses("check project")
    assert MARKS.read_text(encoding="utf-8") == text


@pytest.mark.parametrize(
    ("encoding", "comment"),
    [
        ("cp1250", "Dobra robota, proszę poprawić wcięcia"),
        ("cp1250", "Příliš dlouhá metoda"),
        ("cp1251", "Отличная работа, но мало комментариев"),
        ("cp1252", "Très bien, à revoir"),
    ],
)
def test_a_comment_in_excels_own_encoding(encoding, comment, marked, write):
    marked.mark("11", comment=comment)
    write(MARKS, MARKS.read_text(encoding="utf-8").encode(encoding, "replace"))
    assert marked.check() == GRADES
    assert comment in Path("project/feedback/Al-Red-11.html").read_text(encoding="utf-8")


def test_what_a_sync_leaves_is_named_and_not_used(marked):
    work = Path("project/work")
    shutil.copytree(work / "Bo-Blue-12", work / "Bo-Blue-12 2")
    shutil.copytree(work / "Al-Red-11/1", work / "Al-Red-11/1 (conflicted copy)")
    shutil.copy(MARKS, "project/marks 2.csv")
    (work / "red 2.json").write_bytes(b"{}")
    assert marked.check() == GRADES
    for name in ("Bo-Blue-12 2/1", "1 (conflicted copy)", "marks 2.csv", "red 2.json"):
        assert f"{name} is not used" in marked.to_do(None)


def test_other_line_ends_change_nothing_and_revive_no_mended_copy(teacher, write):
    teacher.check({named("moodle", pupil, "pig.py"): BROKEN for pupil in (RED, BLUE)})
    teacher.mark(style="10")
    for copy in Path("project/mended").glob("*/pig.py"):
        write(copy, GOOD)
    grades = teacher.check({named("moodle", RED, "pig.py"): f"{BROKEN}# again"})
    assert grades == {"Al Red": 5, "Bo Blue": 50}
    to_do = teacher.found["to_do"]
    for path in Path("project").rglob("*"):
        if path.is_file() and "cache" not in path.parts and path.suffix != ".csv":
            path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert teacher.check() == grades and teacher.found["to_do"] == to_do


def test_a_warning_stands_until_the_students_files_have_the_new_target(marked):
    marked.rollhold("assign project")
    edit_settings(language='"python"\ntarget = 90')
    for _ in range(2):
        marked.check()
        assert "run `rollhold assign` again" in marked.to_do(None)
    marked.rollhold("assign project")
    marked.check()
    assert marked.to_do(None) == ""
