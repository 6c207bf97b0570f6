"""An assignment's folder over a term: marks, penalties, late work, and handing back."""

import shutil
import zipfile
from datetime import date, datetime
from pathlib import Path

import pytest

from rollhold.grading.marking.policy import Policy
from rollhold.grading.solutions import SolutionGrader
from tests.grading.courses import (
    BLUE,
    GOOD,
    GREEN,
    RED,
    WRONG,
    as_csv,
    gradebook,
    grades_in,
    named,
    rows_of,
    zipped,
)
from tests.grading.homework import edit_settings
from tests.grading.teacher import BROKEN, CLASS, MARKS, MONDAY, UPLOAD, handed_in


@pytest.mark.parametrize(
    ("due", "handed", "extension", "days"),
    [
        ("10-27 23:59", "10-27 23:59:59", 0, 0),  # a Tuesday
        ("10-27 23:59", "10-28 00:00", 0, 1),
        ("10-27 23:59", "10-28 23:59:59", 0, 1),
        ("10-27 23:59", "10-29 00:00", 0, 2),
        ("10-27 23:59", "10-29 00:00", 1, 1),
        ("10-27 09:00", "10-29 08:00", 0, 2),
        ("10-27 09:00", "10-29 10:00", 0, 3),
        ("10-30 23:59", "11-01 23:00", 0, 1),  # from Friday to Sunday
        ("10-30 09:00", "11-02 08:00", 0, 2),
        ("11-24 23:59", "11-29 12:00", 0, 1),  # over two holidays and a weekend
        ("11-24 23:59", "11-30 12:00", 0, 2),
    ],
)
def test_days_late(due, handed, extension, days):
    due, handed = (datetime.fromisoformat(f"2026-{each}") for each in (due, handed))
    policy = Policy(due=due, holidays=frozenset([date(2026, 11, 26), date(2026, 11, 27)]))
    assert policy.days_late(handed, extension) == days


@pytest.mark.slow
@pytest.mark.parametrize("system", ["canvas", "moodle", "blackboard", "brightspace"])
def test_from_the_download_to_the_upload(system, request):
    teacher = request.getfixturevalue("real_teacher" if system == "canvas" else "teacher")
    edit_settings(due='"2026-10-30 23:59"')
    files = handed_in(system)
    late = named(system, GREEN, "pig.py", MONDAY, late=True)
    files[late] = files.pop(named(system, GREEN, "pig.py"))
    grades = teacher.check(files, book=gradebook(system, CLASS, times={GREEN: MONDAY}))
    assert list(grades.values()) == [None] * 3 and not UPLOAD.exists()

    teacher.mark("11", style="9,5", no_cover_page="x", adjustment="-1", comment="Neat <3")
    teacher.mark("13", style="10")
    teacher.check()
    if system == "canvas":  # it says only that the work was late
        assert grades_in(UPLOAD / "gradebook.csv") == ["93.5", "", ""]
        assert "Enter days_late" in teacher.to_do("Green, Zoë")
        teacher.mark("13", days_late="2")
        teacher.check()
    assert grades_in(UPLOAD / "gradebook.csv") == ["93.5", "", "70"]
    (page,) = (path.read_text("utf-8") for path in Path("project/feedback").glob("*Red*"))
    assert all(text in page for text in ("93.5 of 100", "No cover page", "Neat &lt;3"))

    if system == "moodle":
        assert rows_of(UPLOAD / "gradebook.csv")[0]["Feedback comments"].endswith("Neat &lt;3")
    if system in ("canvas", "moodle"):
        with zipfile.ZipFile(UPLOAD / "feedback.zip") as archive:
            replies = {name: archive.read(name).decode() for name in archive.namelist()}
        names = [named(system, RED, "pig.py"), late]
        names = [name.replace("/pig.py", "/feedback.html") for name in names]
        assert sorted(replies) == sorted(names)
        assert "93.5 of 100" in replies[names[0]] and "70 of 100" in replies[names[1]]
        assert not any(word in replies[names[0]] for word in ("Blue", "Green"))


@pytest.mark.slow
def test_no_rerun_loses_or_moves_a_mark(teacher, write):
    files = {"redal_007_1_pig.py": GOOD, "bluebo_12_2_pig.py": WRONG, "greenzoë_13_3_pig.py": GOOD}
    teacher.check(files)
    rows = [
        ["Comment", "ID", "Student", "Style", "my notes"],
        ["a; b", "13", "greenzo?", "7,25", "=1+1"],
    ]
    rows += [
        [],
        ["", "99", "gone", "3", ""],
        ["", "7", "redal", "8/10", ""],
        ["", "12", "bluebo", "", ""],
    ]
    write(MARKS, as_csv(rows, ";").encode("cp1252"))
    assert teacher.check() == {"bluebo": None, "greenzoë": 97.25, "redal": 98}
    assert "'gone' in marks.csv fits nobody" in teacher.to_do(None)

    book = gradebook("canvas", [RED._replace(number=7), BLUE, GREEN]).replace(",7,", ",007,")
    grades = teacher.check({"ashcy_14_4_pig.py": WRONG}, book=book)
    assert grades == {"ashcy": None, "Blue, Bo": None, "Green, Zoë": 97.25, "Red, Al": 98}
    kept = [list(row.values())[:5] for row in rows_of(MARKS)]
    assert kept[:2] == [["a; b", "13", "Green, Zoë", "7,25", "=1+1"], ["", "99", "gone", "3", ""]]
    assert "4 handed in" in Path("project/class.html").read_text(encoding="utf-8")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rows", "why"),
    [
        ("redal,11,eleven", "row 2 (redal): style must be a number from 0 to 10, and is 'eleven'"),
        ("redal,11,11", "style must be a number from 0 to 10"),
        ("redal,11,7,5", "row 2 has a cell with no heading"),
        ("redal,12,7\nbluebo,11,8", "Was one column sorted without the others?"),
        ("redal,11,7\nredal,11,8", "has marks for redal twice, in rows 2 and 3"),
    ],
)
def test_marks_that_cannot_be_right_are_refused_and_left_alone(rows, why, teacher, write):
    write(MARKS, text := f"student,id,style\n{rows}\n")
    write("all.zip", zipped(handed_in("canvas")))
    assert why in teacher.rollhold.refuses("check project all.zip")
    assert MARKS.read_text(encoding="utf-8") == text and not Path("project/work").exists()


@pytest.mark.slow
def test_a_mark_from_before_a_newer_upload_is_pointed_out_and_only_that_is_run(
    teacher, monkeypatch
):
    first = handed_in("canvas")
    teacher.check(first)
    teacher.mark("12", style="5")
    runs, report = [], SolutionGrader.report
    monkeypatch.setattr(SolutionGrader, "report", lambda *given: runs.append(1) or report(*given))
    newer = {named("canvas", each, "pig.py", upload=2): f"{GOOD}\n# again" for each in (RED, BLUE)}
    assert teacher.check(newer)["bluebo"] == 95
    assert "set marked_upload to 2" in teacher.to_do("bluebo") and "upload" not in teacher.to_do(
        "redal"
    )

    edit_settings(due='"2026-10-30"\n[points]\nwelcome = 12')
    assert teacher.check(first)["bluebo"] == 105 and "earlier upload" in teacher.to_do("bluebo")
    teacher.mark("12", marked_upload="2")
    teacher.check(options="--seen")
    assert teacher.to_do("bluebo") == "" and len(runs) == 1

    edit_settings(language='"python"\ntarget = 90')
    assert teacher.check()["bluebo"] < 105 and teacher.why("12") == "a setting"


@pytest.mark.slow
def test_a_mended_copy_is_checked_and_the_penalty_applies(teacher, write):
    teacher.check({named("moodle", RED, "pig.py"): BROKEN})
    teacher.mark(style="8")
    assert teacher.check() == {"Al Red": 4} and "mended/Al-Red-11" in teacher.to_do("Al Red")
    copy = Path("project/mended/Al-Red-11/pig.py")
    assert copy.read_text(encoding="utf-8") == BROKEN
    write(copy, WRONG)
    assert teacher.check() == {"Al Red": (88 + 8) / 2}
    shutil.rmtree("project/work")  # starting again loses neither the marks nor the copy
    assert teacher.check({named("moodle", RED, "pig.py"): BROKEN}) == {"Al Red": 48}

    assert teacher.check({named("moodle", RED, "pig.py"): f"{BROKEN}\n"}) == {"Al Red": 4}
    assert "is from an earlier upload, and is not used" in teacher.to_do("Al Red")
    assert teacher.check({named("moodle", RED, "pig.py"): GOOD}) == {"Al Red": 98}


@pytest.mark.slow
def test_a_groups_marks_and_feedback_never_reach_the_participant_with_its_number(teacher):
    files = {f"Team Red_{BLUE.number}_assignsubmission_file/pig.py": GOOD}
    files["Team Blue_11_assignsubmission_file/pig.py"] = WRONG
    teacher.check(files)
    teacher.mark(style="1")
    teacher.check()
    assert not UPLOAD.exists() and "needs --gradebook" in teacher.to_do("Team Red")

    groups = {RED: "Team Red", BLUE: "Team Blue", GREEN: "Team Red"}
    grades = teacher.check(book=gradebook("moodle", CLASS, groups=groups))
    assert grades == {"Al Red": None, "Bo Blue": None, "Zoë Green": None}
    teacher.mark(style="10")
    assert list(teacher.check().values()) == [100, 98, 100]
    with zipfile.ZipFile(UPLOAD / "feedback.zip") as archive:
        page = archive.read("Bo Blue_12_assignsubmission_file/feedback.html").decode()
        assert len(archive.namelist()) == 3 and "98 of 100" in page


@pytest.mark.slow
def test_namesakes_are_shown_with_their_ids_and_can_be_told_apart(teacher, write):
    twins = [RED, RED._replace(number=14), BLUE]
    files = {named("brightspace", pupil, "pig.py"): GOOD for pupil in twins}
    teacher.check(files, book=gradebook("brightspace", twins))
    said = teacher.rollhold("check project").out
    assert "Al Red (11); Al Red (14): 2 people fit" in said and "Nothing was handed in" not in said
    teacher.check(options=f"{write('pig.py', WRONG)} --student u_14")
    teacher.mark(style="10")
    teacher.check()
    assert grades_in(UPLOAD / "gradebook.csv") == ["", "98", "100"]


@pytest.mark.slow
def test_a_row_that_may_be_somebody_elses_is_not_used(teacher, write):
    write(MARKS, "student,id,style\nAl Red,other,1\n红队,12,2\nZoë Green,1.3E+01,3\n")
    assert teacher.check(handed_in("moodle")) == {"Al Red": None, "Bo Blue": None, "Zoë Green": 93}


@pytest.mark.slow
@pytest.mark.parametrize("name", ["Red, Al", "Al Red", "Blue Bo"])
def test_a_row_with_no_id_is_not_taken_from_a_namesake(name, teacher, write):
    write(MARKS, f'student,id,style\n"{name}",,1\nZoë Green,,3\n')
    book = gradebook("canvas", [*CLASS, RED._replace(first="Red", last="Al", number=20)])
    grades = teacher.check(handed_in("canvas"), book=book)
    assert grades == {"Blue, Bo": None, "Green, Zoë": 93, "Red, Al": None}


@pytest.mark.slow
def test_a_new_cover_page_leaves_a_mended_copy_in_use(teacher, write):
    teacher.check({named("brightspace", RED, "pig.py"): BROKEN})
    teacher.mark(style="10")
    write(next(Path("project/mended").glob("*/pig.py")), GOOD)
    assert teacher.check({named("brightspace", RED, "cover.pdf", MONDAY): "x"})["Al Red"] == 50


@pytest.mark.slow
def test_a_maximum_of_a_thousand_is_not_one(teacher):
    book = gradebook("blackboard", CLASS).replace(
        "Pig [Total Pts: 100 Score] |123", '"Pig [Total Pts: 1,000 Score] |123"'
    )
    teacher.check(handed_in("blackboard"), book=book)
    teacher.mark(style="10")
    teacher.check()
    assert grades_in(UPLOAD / "gradebook.csv") == ["1000", "980", "1000"]


@pytest.mark.slow
def test_marks_with_the_headings_sorted_in_and_saved_on_an_old_mac(teacher, write):
    write(MARKS, "Bo Blue,12,7\rstudent,id,style\rZoë Green,13,9\r".encode("mac-roman"))
    assert teacher.check(handed_in("moodle")) == {"Al Red": None, "Bo Blue": 95, "Zoë Green": 99}
