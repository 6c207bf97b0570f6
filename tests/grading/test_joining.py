"""Later downloads and emailed files join the right student's work, or are refused."""

from datetime import timedelta

import pytest

from tests.grading.courses import BLUE, GOOD, GREEN, RED, WRONG, gradebook, grades_in, named, zipped
from tests.grading.homework import edit_settings
from tests.grading.teacher import BROKEN, CLASS, MONDAY, UPLOAD, handed_in

pytestmark = pytest.mark.slow


def test_a_lone_file_joins_the_class_only_when_it_is_clear_whose_it_is(teacher, write):
    files = handed_in("canvas")
    del files[named("canvas", GREEN, "pig.py")]
    teacher.check(files, book=gradebook("canvas", CLASS))
    assert "left as they are" in teacher.to_do("Green, Zoë")
    teacher.mark(style="10")
    write("pig.py", GOOD)
    assert "This was not added to the class" in teacher.rollhold("check project pig.py").err
    assert "Who is 'Cy'?" in teacher.rollhold.refuses("check project pig.py --student Cy")
    assert teacher.check(options="pig.py --student 'bo blue'") == {"Blue, Bo": 100, "Red, Al": 100}

    write("late/Zoe Green/pig.py", WRONG)
    teacher.check(options="late")
    teacher.mark("13", style="10")
    teacher.check(files)  # the first download does not undo the regrade
    assert grades_in(UPLOAD / "gradebook.csv") == ["100", "100", "98"]


def test_a_download_with_only_the_last_attempt_keeps_the_earlier_files(teacher):
    teacher.check(handed_in("brightspace"))
    teacher.mark(style="10")
    for _ in range(2):
        assert teacher.check({named("brightspace", RED, "gui.py", MONDAY): ""})["Al Red"] == 100
        assert "did not have pig.py" in teacher.to_do("Al Red")
        assert "to 2" in teacher.to_do("Al Red")


def test_one_more_folder_is_one_more_student(teacher, write):
    teacher.check(handed_in("folders"))
    write("Cy/pig.py", GOOD)
    assert list(teacher.check(options="Cy")) == ["Al Red", "Bo Blue", "Cy", "Zoë Green"]


def test_moodles_times_stay_with_the_uploads_that_they_are_for(teacher):
    edit_settings(due='"2026-10-30 23:59"')
    teacher.check(handed_in("moodle"), book=gradebook("moodle", CLASS))
    teacher.mark(style="10")
    assert teacher.check({named("moodle", BLUE, "pig.py"): GOOD})["Bo Blue"] is None
    assert "left as they are" not in teacher.to_do("Bo Blue")
    assert teacher.check(book=gradebook("moodle", CLASS, times={BLUE: MONDAY}))["Bo Blue"] == 70
    export = "First name,Last name,Assignment: Pig (Real)\nBo,Blue,-\nAl,Red,-"
    assert teacher.check(book=export)["Bo Blue"] == 70  # which has no times

    later = gradebook("moodle", CLASS, times={RED: MONDAY, BLUE: MONDAY})
    assert teacher.check(handed_in("moodle"), book=later)["Al Red"] == 100
    assert "has a later upload than the one here" in teacher.to_do("Al Red")
    assert (
        teacher.check(book=later.replace("Submitted", "Extension granted until: 2"))["Bo Blue"]
        is None
    )
    assert "Enter extension" in teacher.to_do("Bo Blue")
    teacher.mark("12", extension="3")
    assert teacher.check()["Bo Blue"] == 100


def test_another_classs_download_or_gradebook_is_refused(teacher, write):
    teacher.check(handed_in("moodle"))
    write("other.zip", zipped({named("moodle", RED._replace(first="Cy"), "pig.py"): GOOD}))
    assert "another assignment's download" in teacher.rollhold.refuses("check project other.zip")
    write("export.csv", gradebook("moodle", [RED._replace(first="Cy")]))
    assert "None of the students" in teacher.rollhold.refuses(
        "check project --gradebook export.csv"
    )
    write("other.zip", zipped(dict.fromkeys(handed_in("moodle"), "class Sevens: pass")))
    assert "Nobody in this download" in teacher.rollhold.refuses("check project other.zip")
    teacher.mark(style="10")
    assert list(teacher.check({named("moodle", RED, "cover.pdf"): ""}).values()) == [100, 98, 100]
    files = handed_in("moodle") | {named("moodle", RED, "pig.py"): "An essay"}
    assert list(teacher.check(files).values()) == [100, 98, 100]
    assert "no solution in it, so the earlier one is graded" in teacher.to_do("Al Red")


def blackboard(username, day):
    return f"Pig_{username}_attempt_2026-10-{day}-09-00-00_pig.py"


def test_one_username_that_ends_another_is_not_taken_for_it(teacher, write):
    teacher.check({blackboard("lee", 10): GOOD, blackboard("ray", 10): GOOD})
    write("late.zip", zipped({blackboard("m_lee", 11): WRONG}))
    assert "'Pig_m_lee' and 'Pig_lee' one student?" in teacher.rollhold.refuses(
        "check project late.zip"
    )
    teacher.check({blackboard("m_lee", 10): GOOD, blackboard("ray", 10): GOOD})
    teacher.mark(style="10")
    assert teacher.check(options="late.zip") == {"lee": 100, "m_lee": 98, "ray": 100}


@pytest.mark.parametrize("other", ["pig.py", "Bo Blue.py", "Bo Blue.pdf", "Bo Blue/essay.pdf"])
def test_a_late_folder_with_somebody_elses_file_is_not_one_students(other, teacher, write):
    teacher.check(handed_in("moodle"))
    write("late/Al Red/pig.py", f"{GOOD}# again")
    write(f"late/{other}", WRONG if other == "pig.py" else "?")
    ran = teacher.rollhold("check project late")
    assert "the work of Al Red" not in ran.out
    teacher.mark(style="10")
    assert teacher.check() == {"Al Red": 100, "Bo Blue": 98, "Zoë Green": 100}


@pytest.mark.parametrize("option", ["", "--student 11"])
def test_a_lone_file_with_no_solution_replaces_nothing(option, teacher, write):
    teacher.check(handed_in("moodle"))
    write("Al Red.pdf", "A cover page")
    assert "no solution in this" in teacher.rollhold.refuses(f"check project 'Al Red.pdf' {option}")


def test_an_emailed_file_stays_until_that_file_is_uploaded_again(teacher, write):
    first, cover = handed_in("brightspace"), {named("brightspace", BLUE, "cover.pdf", MONDAY): "x"}
    teacher.check(first)
    teacher.check(cover)
    teacher.mark(style="10")
    teacher.check(options=f"{write('pig.py', GOOD)} --student 12")
    tuesday = MONDAY + timedelta(days=1)
    for files in (
        cover,
        first | cover,
        first | {named("brightspace", BLUE, "a.pdf", tuesday): "x"},
    ):
        assert teacher.check(files)["Bo Blue"] == 100
    again = named("brightspace", BLUE, "pig.py", tuesday + timedelta(days=1))
    assert teacher.check({again: WRONG})["Bo Blue"] == 98


def test_an_earlier_uploads_time_is_never_given_to_a_later_one(teacher, write):
    edit_settings(due='"2026-10-30 23:59"')
    book = gradebook("moodle", CLASS)
    teacher.check(handed_in("moodle"), book=book)
    teacher.mark(style="10")
    teacher.check({named("moodle", BLUE, "pig.py"): f"{GOOD}# late"})
    assert teacher.check(options=f"{write('pig.py', GOOD)} --student 12")["Bo Blue"] is None
    assert teacher.check(book=f"{book}\r\n")["Bo Blue"] is None  # the same, saved again
    assert teacher.check(book=gradebook("moodle", CLASS, times={BLUE: MONDAY}))["Bo Blue"] == 70


def test_a_folder_under_a_students_other_name_is_still_theirs(teacher):
    files = {f"{pupil.login}/pig.py": WRONG for pupil in CLASS}
    teacher.check(files, book=gradebook("moodle", CLASS))
    teacher.mark(style="10")
    assert teacher.check(handed_in("folders")) == {"Al Red": 100, "Bo Blue": 98, "Zoë Green": 100}


def test_an_upload_follows_the_emailed_work_and_keeps_its_marks(teacher, write):
    files = handed_in("brightspace")
    late = {(name := named("brightspace", RED, "pig.py")): files.pop(name)}
    teacher.check(files, book=gradebook("brightspace", CLASS))
    teacher.check(options=f"{write('pig.py', WRONG)} --student 'Al Red'")
    teacher.mark(style="10")
    teacher.check()
    assert teacher.check(late) == {"Al Red": 100, "Bo Blue": 98, "Zoë Green": 100}
    assert "From 98 to 100, because of an upload" in teacher.to_do("Al Red")


def test_a_spoken_name_finds_the_one_that_canvas_has_run_together(teacher, write):
    teacher.check(handed_in("canvas"))
    teacher.mark(style="10")
    grades = teacher.check(options=f"{write('pig.py', GOOD)} --student 'Bo Blue'")
    assert grades == {"bluebo": 100, "greenzoë": 100, "redal": 100}


def test_a_late_essay_among_solutions_costs_nothing(teacher):
    edit_settings(due='"2026-10-30 23:59"')
    teacher.check(handed_in("moodle"), book=gradebook("moodle", CLASS))
    teacher.mark(style="10")
    files = {named("moodle", RED, "essay.pdf"): "x", named("moodle", BLUE, "pig.py"): WRONG}
    assert (
        teacher.check(files, book=gradebook("moodle", CLASS, times={RED: MONDAY}))["Al Red"] == 100
    )


def test_a_folder_with_a_students_earlier_files_does_not_bring_them_back(teacher):
    teacher.check(handed_in("moodle"))
    teacher.check({named("moodle", BLUE, "pig.py"): GOOD})
    teacher.mark(style="10")
    assert teacher.check(handed_in("folders"))["Bo Blue"] == 100


def test_a_members_cover_page_leaves_the_groups_mended_copy_in_use(teacher, write):
    book = gradebook("moodle", [RED, BLUE], groups={RED: "A", BLUE: "A"})
    teacher.check({"A_1_assignsubmission_file/pig.py": BROKEN}, book=book)
    teacher.mark(style="10")
    write("project/mended/A-1/pig.py", GOOD)
    grades = teacher.check(options=f"{write('cover.pdf', 'x')} --student 'Bo Blue'")
    assert grades == {"Al Red": 50, "Bo Blue": 50}


@pytest.mark.parametrize("system", ["folders", "moodle"])
def test_an_emailed_fix_stays_when_only_another_file_changes(system, teacher, write):
    teacher.check(handed_in(system))
    teacher.mark(style="10")
    teacher.check(options=f"{write('pig.py', GOOD)} --student 'Bo Blue'")
    assert (
        teacher.check(handed_in(system) | {named(system, BLUE, "README.md"): "x"})["Bo Blue"] == 100
    )
