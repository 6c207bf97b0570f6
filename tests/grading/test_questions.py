"""Where it is not certain whose work something is, the teacher is asked once, in who.csv."""

import io
from datetime import datetime

import openpyxl
import pytest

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
from tests.grading.teacher import CLASS, MARKS, UPLOAD, WHO, handed_in

pytestmark = pytest.mark.slow

FILLED = UPLOAD / "gradebook.csv"
GOOGLE = [
    ["Last Name", "First Name", "Email Address", "Essay", "Pig"],
    ["Date", "", "", "1 Oct 2026", "30 Oct 2026"],
    ["Points", "", "", 5, 50],
    ["Red", "Al", "ared@example.org", 4, ""],
    ["Blue", "Bo", "bblue@example.org", 4.5, ""],
    ["Green", "Zoë", "zgreen@example.org", 3, ""],
]


def test_a_number_that_may_be_an_id_by_chance_is_a_question_that_holds_up_nobody_else(teacher):
    files = {"submission_12/pig.py": GOOD, "submission_101/pig.py": WRONG, "Al Red/pig.py": GOOD}
    teacher.check(files, book=gradebook("canvas", [RED, BLUE, GREEN._replace(number=101)]))
    teacher.mark(style="10")
    assert teacher.check() == {"Red, Al": 100, "submission_101": None, "submission_12": None}
    assert grades_in(FILLED) == ["100", "", ""]
    assert list(rows_of(WHO)[0]) == ["work", "suggestion", "student"]
    assert teacher.questions() == {"submission_101": "Green, Zoë", "submission_12": ""}

    teacher.answer("submission_101", "Bo Blue")
    teacher.answer("submission_12", "101")
    assert teacher.check() == {"Blue, Bo": 98, "Green, Zoë": 100, "Red, Al": 100}
    assert teacher.check(files | {"submission_101/pig.py": GOOD})["Blue, Bo"] == 100
    assert teacher.questions() == {} and len(rows_of(WHO)) == 2


@pytest.mark.parametrize(
    ("folder", "suggestion"),
    [
        *((name, None) for name in ("Al Red", "red_al", "RedAl", "Pig - Al Red", "pig-u_1234567")),
        *((name, None) for name in ("1234567", "project3_1234567", "u_1234567@example.org")),
        ("Red", "Al Red"),
        ("Al Reed", "Al Red"),
        ("pig-alredd", "Al Red"),
        ("Al Red Jr", "Al Red"),
        ("pig-dicemaster", ""),
    ],
)
def test_only_a_whole_name_login_or_long_id_needs_no_answer(folder, suggestion, teacher):
    book = gradebook("moodle", [RED._replace(number=1234567), BLUE])
    grades = teacher.check({f"{folder}/pig.py": GOOD, "Bo Blue/pig.py": GOOD}, book=book)
    assert teacher.questions() == ({} if suggestion is None else {folder: suggestion})
    assert set(grades) == {"Bo Blue", "Al Red" if suggestion is None else folder}


def workbook(rows):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(data)
    return data.getvalue()


@pytest.mark.parametrize("saved", [as_csv, workbook])
def test_google_classroom(saved, teacher):
    files = {"pig.py": GOOD, "pig(1).py": WRONG, "pig - Zoë Green.py": GOOD}
    assert list(teacher.check(files, book=saved(GOOGLE))) == ["pig", "pig(1)", "Zoë Green"]
    assert not teacher.to_do("Date") and not teacher.to_do("Points")
    teacher.answer("pig", "bblue@example.org")
    teacher.answer("pig(1)", "ared")
    teacher.mark(style="10")
    assert teacher.check(files) == {"Al Red": 98, "Bo Blue": 100, "Zoë Green": 100}
    assert grades_in(FILLED)[2:] == ["49", "50", "50"] and rows_of(FILLED)[3]["Essay"] == "4.5"


def test_a_workbook_has_numbers_for_ids_and_dates_for_times(teacher):
    rows = [["Student", "ID", "Section", "Joined", "Pig (2)"], ["Points Possible", "", "", "", 100]]
    rows += [[f"{p.last}, {p.first}", p.number, "A", datetime(2026, 9, 1), None] for p in CLASS]
    teacher.check(handed_in("canvas"), book=workbook(rows))
    teacher.mark(style="10")
    teacher.check()
    assert [(row["ID"], row["Pig (2)"]) for row in rows_of(FILLED)[1:3]] == [
        ("11", "100"),
        ("12", "98"),
    ]
    teacher.write("export.xlsx", workbook(rows)[:500])
    assert "is damaged" in teacher.rollhold.refuses("check project --gradebook export.xlsx")


def test_after_a_corrected_answer_marks_stay_with_the_person_and_are_pointed_out(teacher):
    teacher.check({"pig-x1/pig.py": GOOD, "pig-y2/pig.py": WRONG}, book=gradebook("moodle", CLASS))
    teacher.mark("pig-x1", style="10")
    teacher.mark("pig-y2", style="5")
    for first, second, grades in (
        ("Al Red", "Bo Blue", {"Al Red": 100, "Bo Blue": 93}),
        ("Bo Blue", "Al Red", {"Al Red": 98, "Bo Blue": 95}),
        ("Zoë Green", "Al Red", {"Al Red": 98, "Zoë Green": None}),
    ):
        teacher.answer("pig-x1", first)
        teacher.answer("pig-y2", second)
        assert teacher.check() == grades
    assert [(each["from"], each["to"]) for each in teacher.found["changes"]] == [(95, None)]
    assert "no longer the upload that you marked" in teacher.to_do("Al Red")
    teacher.answer("pig-x1", "Al Red")
    teacher.answer("pig-y2", "Bo Blue")
    assert teacher.check() == {"Al Red": 100, "Bo Blue": 93} and teacher.to_do("Al Red") == ""


@pytest.mark.parametrize(
    ("answer", "grades", "told"),
    [
        (
            "Al Reed",
            {"x1": None},
            "Your answer 'Al Reed' is nobody in the gradebook. Is it Al Red?",
        ),
        ("Nobody", {}, ""),
        ("As is", {"x1": 100}, "no row in the gradebook, so enter 100 by hand"),
    ],
)
def test_an_answer_that_is_no_student_of_the_gradebook(answer, grades, told, teacher):
    teacher.check({"x1/pig.py": GOOD, "Bo Blue/pig.py": GOOD}, book=gradebook("moodle", CLASS))
    teacher.mark(style="10")
    teacher.answer("x1", answer)
    assert teacher.check() == {"Bo Blue": 100} | grades and told in teacher.to_do("x1")


def test_canvass_group_work_goes_to_the_members_whom_the_teacher_names(teacher):
    files = {"teamred_11_5_pig.py": WRONG, named("canvas", BLUE, "pig.py"): GOOD}
    teacher.check(files, book=gradebook("canvas", CLASS))
    assert "group work" in teacher.to_do("Red, Al") and "group" not in teacher.to_do("Blue, Bo")
    teacher.answer("teamred (11)", "Al Red; Green, Zoë")
    teacher.check()
    teacher.mark(style="10")
    assert teacher.check() == {"Blue, Bo": 100, "Green, Zoë": 98, "Red, Al": 98}


def test_canvass_anonymous_download_is_said_to_be_that(teacher, write):
    write("all.zip", zipped({"anon_x7Y_1_pig.py": GOOD, "anon_a2B_2_pig.py": GOOD}))
    write("export.csv", gradebook("canvas", CLASS))
    said = teacher.rollhold.refuses("check project all.zip --gradebook export.csv")
    assert "anonymous download" in said and "turn off anonymous grading" in said
    teacher.check(options="all.zip")
    assert "anonymous download" in teacher.rollhold.refuses("check project --gradebook export.csv")


def test_a_changed_name_is_a_question_and_the_answer_joins_the_two(teacher):
    teacher.check(handed_in("moodle"))
    teacher.mark(style="10")
    married = {named("moodle", BLUE._replace(last="Grey"), "pig.py"): GOOD}
    grades = teacher.check(married | {named("moodle", RED, "pig.py"): GOOD})
    assert (grades["Bo Blue"], grades["Bo Grey"]) == (98, None)
    assert teacher.questions() == {"Bo Grey (12)": "Bo Blue"}
    teacher.answer("Bo Grey (12)", "Bo Blue")
    assert teacher.check() == {"Al Red": 100, "Bo Blue": 100, "Zoë Green": 100}
    assert len(rows_of(MARKS)) == 3


def test_two_answers_for_one_work_are_refused(teacher, write):
    write(WHO, "Work;Suggestion;Student\nx1;;Al Red\nx1;;Bo Blue\n")
    assert "row 3: 'x1' has two answers" in teacher.rollhold.refuses("check project")


def test_a_name_that_looks_like_a_formula_stays_text_and_its_answer_holds(teacher):
    teacher.check({"=sum(x)/pig.py": GOOD, "Bo Blue/pig.py": GOOD}, book=gradebook("moodle", CLASS))
    teacher.answer("'=sum(x)", GREEN.login)
    assert list(teacher.check()) == ["Bo Blue", "Zoë Green"]


def test_namesakes_who_are_left_as_they_are_stay_two(teacher):
    twins = {RED: WRONG, RED._replace(number=14): GOOD, BLUE: GOOD}
    files = {named("brightspace", pupil, "pig.py"): text for pupil, text in twins.items()}
    teacher.check(files, book=gradebook("brightspace", twins))
    assert teacher.questions() == {"Al Red (11)": "u_11 or 15", "Al Red (14)": "u_11 or 15"}
    for work in teacher.questions():
        teacher.answer(work, "as is")
    teacher.mark(style="10")
    teacher.check()
    assert [each["grade"] for each in teacher.found["submissions"]] == [98, 100, 100]
