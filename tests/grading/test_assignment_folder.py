"""What an assignment's folder has in it: the work, the files to upload, and earlier formats."""

import json
import shutil
import zipfile
from functools import partial
from pathlib import Path

import pytest

from rollhold.app import term
from rollhold.grading.running.jdk import find_jdk
from rollhold.system.lock import locked
from tests.grading.courses import (
    BLUE,
    GOOD,
    RED,
    WRONG,
    gradebook,
    grades_in,
    named,
    rows_of,
    zipped,
)
from tests.grading.homework import edit_settings
from tests.grading.instant import InstantGrader
from tests.grading.students import needs_java, solution
from tests.grading.teacher import CLASS, MARKS, UPLOAD, Killed, handed_in, killed_at
from tests.support import ROOT

pytestmark = pytest.mark.slow

WORK, SAMPLES = Path("project/work"), ROOT / "tests/samples"


def files_in(folder):
    paths = (path for path in folder.rglob("[!.]*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def test_each_upload_is_a_folder_of_the_files_as_they_were_handed_in(teacher, write):
    code = GOOD.replace("\n", "\r\n").encode("utf-16")
    first = {
        "redal_11_1_p.zip": zipped({"src/pig.py": code, "why?.txt": "x"}),
        "redal_11_2_cover.pdf": "%PDF",
    }
    teacher.check(first)
    teacher.check({"redal_11_3_pig.txt": WRONG})
    assert files_in(WORK) == {
        "redal-11/1/p.zip/src/pig.py": code,
        "redal-11/1/p.zip/why_.txt": b"x",
        "redal-11/1/cover.pdf": b"%PDF",
        "redal-11/2/pig.txt": WRONG.encode(),
    }
    write(WORK / "redal-11/2/package.bluej", "")  # opening it in BlueJ changes nothing
    teacher.mark(style="10")
    assert teacher.check() == {"redal": 98} and len(teacher.found["submissions"][0]["files"]) == 4
    write(WORK / "redal-11/2/pig.txt", GOOD)
    assert teacher.check() == {"redal": 100} and teacher.why("11") == "an upload"


def test_a_new_cover_page_under_the_old_name_is_kept(teacher):
    for text in ("old", "new"):
        teacher.check(handed_in("moodle") | {named("moodle", RED, "cover.pdf"): text})
        assert (WORK / "Al-Red-11/1/cover.pdf").read_text(encoding="utf-8") == text


def test_a_solution_that_is_zipped_with_a_large_video(teacher, write):
    with zipfile.ZipFile("own.zip", "w") as archive:
        archive.writestr("pig.py", GOOD)
        archive.writestr("demo.mp4", bytes(105 * 2**20))
    Path("all").mkdir()
    Path("own.zip").rename("all/redal_11_1_own.zip")
    teacher.check(options="all")
    (report,) = teacher.found["submissions"]
    assert report["score"] == 90 and report["notes"][0].startswith("demo.mp4 was not kept")


@pytest.fixture
def ready(teacher):
    """A teacher who has the files to upload to Canvas."""
    teacher.check(handed_in("canvas"), book=gradebook("canvas", CLASS))
    teacher.mark(style="10")
    teacher.check()
    assert sorted(files_in(UPLOAD)) == ["feedback.zip", "gradebook.csv", "how-to-upload.txt"]
    return teacher


@pytest.mark.parametrize(
    ("spoil", "options"),
    [
        (lambda teacher: teacher.mark("12", style="11"), ""),
        (lambda teacher: edit_settings(due='"soon"'), ""),
        (lambda teacher: None, "absent.zip"),
        (lambda teacher: None, "--gradebook all.zip"),
        (lambda teacher: None, "--csv project/marks.csv"),
    ],
)
def test_a_refused_check_leaves_nothing_to_upload(spoil, options, ready):
    ready.mark("11", style="1")
    spoil(ready)
    ready.rollhold.refuses(f"check project {options}")
    assert not UPLOAD.exists()


@pytest.mark.parametrize("change", ["mark", "setting", "answer"])
def test_a_change_saved_during_a_check_is_kept_and_leaves_nothing_to_upload(
    change, ready, monkeypatch
):
    save = {
        "mark": lambda: ready.mark("11", style="1"),
        "setting": lambda: edit_settings(due='"2026-10-30"'),
        "answer": lambda: ready.write("project/who.csv", "work,suggestion,student\nx,,y"),
    }[change]
    fill_in = InstantGrader._fill_in

    def slowly(*given):
        save()
        return fill_in(*given)

    monkeypatch.setattr(InstantGrader, "_fill_in", slowly)
    ready.check({named("canvas", BLUE, "pig.py", upload=2): f"{GOOD}# new"})
    assert not UPLOAD.exists() and "during this check" in ready.to_do(None)
    ready.check()
    assert grades_in(UPLOAD / "gradebook.csv") == [
        "91" if change == "mark" else "100",
        "100",
        "100",
    ]


def test_only_one_check_runs_at_a_time(ready, monkeypatch):
    monkeypatch.setattr(term, "locked", partial(locked, timeout=0))
    with locked(Path("project/.rollhold"), exclusive=True):
        assert "Another check of project is running" in ready.rollhold.refuses("check project")


def test_a_file_that_excel_holds(ready, monkeypatch, write):
    def held(path, target):
        raise PermissionError(13, "Access is denied")

    write(UPLOAD / "my notes.txt", "Mine")
    ready.mark("11", style="1")
    with monkeypatch.context() as patch:
        patch.setattr(Path, "rename", held)
        assert "Do not upload it" in ready.rollhold.refuses("check project")
    assert "how-to-upload.txt" not in files_in(UPLOAD) and "gradebook.csv" not in files_in(UPLOAD)
    ready.check()
    assert (
        grades_in(UPLOAD / "gradebook.csv")[0] == "91"
        and files_in(UPLOAD)["my notes.txt"] == b"Mine"
    )


@pytest.mark.parametrize(
    ("system", "advice"), [("canvas", "late policy"), ("moodle", "goes first")]
)
def test_the_files_come_with_how_to_upload_them(system, advice, teacher):
    teacher.check(handed_in(system), book=gradebook(system, CLASS))
    teacher.mark(style="10")
    teacher.check()
    assert advice in (UPLOAD / "how-to-upload.txt").read_text(encoding="utf-8")


@needs_java
def test_a_comment_cannot_get_out_of_canvass_java_comment(teacher, compilers, tmp_path):
    teacher.check({named("canvas", RED, "Pig.java"): solution("Pig.java")})
    teacher.mark(style="10", comment=r"See C:\users \u000a int x; \uuu000d")
    teacher.check()
    zipfile.ZipFile(UPLOAD / "feedback.zip").extractall("back")
    (reply,) = Path("back").iterdir()
    assert "int x" in reply.read_text(encoding="utf-8")
    assert compilers(find_jdk()).compiles(reply.rename("Pig.java").parent.resolve(), ["Pig.java"])


def test_assign_carries_on_after_a_kill(rollhold, monkeypatch):
    rollhold("assign pig project --language python")
    for step in (3, 6):
        edit_settings(target=str(50 + step))
        with killed_at(step), pytest.raises(Killed):
            rollhold("assign project")
    edit_settings(target="70")
    said = rollhold("assign project").out
    assert "remade" in said and "you have changed" not in said


OLD_GRADES = {"Al Red": 93.5, "Bo Blue": 48, "Zoë Green": 70}


def test_a_folder_in_the_first_format_opens_whole(real_teacher):
    shutil.copytree(SAMPLES / "assignment-1", "project", dirs_exist_ok=True)
    assert real_teacher.check() == OLD_GRADES
    assert grades_in(UPLOAD / "gradebook.csv") == ["93.5", "48", "70"]


def test_a_folder_in_the_second_format_opens_whole(real_teacher):
    """It has a mended copy, a second upload, answers, a stray, and a move that nobody has seen."""
    shutil.copytree(SAMPLES / "assignment-2", "project", dirs_exist_ok=True)
    assert real_teacher.check() == OLD_GRADES | {"Zoë Green": 68}
    assert (real_teacher.found["changes"], real_teacher.found["strays"]) == ([], ["rubric.txt"])
    told = real_teacher.to_do("Zoë Green")
    assert "From 70 to 68, because of an upload" in told and "marked_upload to 2" in told


def test_the_desks_marks_in_the_second_format_open_whole(real_teacher):
    """They have comments, a changed deduction, rulings, a waiver, and a notice that was seen."""
    for name in ("assignment-2", "assignment-2-desk"):
        shutil.copytree(SAMPLES / name, "project", dirs_exist_ok=True)
    assert real_teacher.check() == {"Al Red": 91, "Bo Blue": 97, "Zoë Green": 98.5}
    page = Path("project/feedback/Al-Red-11.html").read_text(encoding="utf-8")
    assert "Name it well.</span>\n  <a" in page and "at line 4" in page
    assert "rubric.txt" not in Path("project/class.html").read_text(encoding="utf-8")


@needs_java
def test_a_java_course_in_the_first_format_opens_whole_and_keeps_a_backup(real_teacher):
    """It has zips, a PDF, windows, a second upload, emailed work, and marks saved by Excel."""
    shutil.copytree(SAMPLES / "assignment-1-java", "project", dirs_exist_ok=True)
    marks, work = MARKS.read_bytes(), files_in(WORK)
    grades = {"Blue, Bo": 48.75, "Green, Zoë": 74.5, "O'Neil, Cy": 92.5, "Red, Al": 97.5}
    assert real_teacher.check() == grades and MARKS.read_bytes() == marks
    assert "cover.pdf" in real_teacher.found["submissions"][-1]["files"]
    assert rows_of(UPLOAD / "gradebook.csv")[1]["Sevens (2)"] == "99.49"
    assert files_in(Path("project/.rollhold/backup-format-1/work")) == work


def test_the_first_formats_guesses_become_answers_and_a_moved_grade_is_listed(teacher, write):
    """The last release made this folder, and matched two of its students by a guess."""
    shutil.copytree(SAMPLES / "assignment-1-guesses", "project", dirs_exist_ok=True)
    given = {row["student"]: float(row["grade"]) for row in rows_of(Path("project/grades.csv"))}
    assert teacher.check() == given and teacher.found["changes"] == []
    assert {row["work"]: row["student"] for row in rows_of(Path("project/who.csv"))} == {
        "Blue": "Blue, Bo",
        "submission_101": "Green, Zoë",
        "Visitor": "as is",
    }
    shutil.rmtree("project")
    shutil.copytree(SAMPLES / "assignment-1-guesses", "project")
    teacher.mark("Blue", style="1")
    teacher.check()
    assert "new release" in teacher.why("Blue")


def test_a_kill_at_any_step_of_the_upgrade_does_no_harm(teacher):
    for step in range(1, 100):
        shutil.rmtree("project")
        shutil.copytree(SAMPLES / "assignment-1", "project")
        with killed_at(step), pytest.raises(Killed):
            teacher.check()
        is_upgraded = not list(WORK.glob("*.json"))
        assert teacher.check() == OLD_GRADES
        if is_upgraded:
            break
    assert 5 < step < 99


def test_a_later_format_is_refused(ready):
    path = Path("project/.rollhold/class.json")
    path.write_text(json.dumps({"format": 3}), encoding="utf-8")
    assert "a later Rollhold" in ready.rollhold.refuses("check project")
