"""Each grade goes into its own student's row of a gradebook, or into none."""

from datetime import timedelta
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rollhold.app.checking import check_once, read
from rollhold.errors import RollholdError
from rollhold.grading.grader import Grader
from rollhold.grading.handouts.catalogue import handout_for
from rollhold.grading.marking.gradebook import Gradebook
from rollhold.grading.results import Check, Result, Status
from rollhold.grading.running.outline import python_outline
from rollhold.grading.running.sources import choose_source
from rollhold.progress import no_progress
from tests.grading.courses import (
    BLUE,
    GOOD,
    GREEN,
    ON_TIME,
    RED,
    Pupil,
    as_csv,
    gradebook,
    grades_in,
    named,
    rows_of,
    zipped,
)

PIG = handout_for("pig")


class ByComment(Grader):
    """Runs no code: a solution's score is in its comment."""

    for_a_person = ""

    def __init__(self, out_of):
        self.checks = [Check("", out_of, "", "")]

    def is_solution(self, file):
        return b"class Pig" in file.data

    def _fill_in(self, report, files, progress):
        source, _ = choose_source(PIG, files, python_outline)
        score, (check,) = int(source.file.text.rpartition("#")[2]), self.checks
        passed = Result(check._replace(points=score), Status.PASSED)
        failed = Result(check._replace(points=check.points - score), Status.FAILED)
        return report._replace(results=[passed, failed])


def fill(files, book, out_of=100, encoding="utf-8"):
    """Fill in a gradebook as `check` does. Return it, and all that the teacher is told."""
    Path("class.zip").write_bytes(zipped(files))
    book, grader = Gradebook("export.csv", book.encode(encoding), None, ["pig"]), ByComment(out_of)
    download = read(grader, Path("class.zip"), None, book, False)
    graded, filled = check_once(grader, "pig", download, book, None, None, no_progress)
    said = " ".join([filled.summary, *(each.text for each in graded.warnings)])
    return filled.data.decode(encoding), said


def scoring(points):
    return f"class Pig: pass  # {points}"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "encoding", "book"),
    [
        (
            "doezo_12_5_pig.py",
            "utf-8",
            (
                "Student,ID,SIS User ID,Section,Essay (1),Pig (2)\n    Points "
                'Possible,,,,5,100\n"Doe, Zoë",12,7,A,4,{}\n"Roe, Al",7,12,A,3,\n'
            ),
        ),
        (
            "Zoë_12_assignsubmission_file/pig.py",
            "utf-8-sig",
            (
                "Identifier,Full name,Status,Grade,Maximum Grade,Last modified "
                "(grade)\r\nParticipant 12,Zoë,Submitted,{},100.00,-\r\nParticipant "
                "1,Al,,,100.00,-\r\n"
            ),
        ),
        (
            "Zoë_12_assignsubmission_file/pig.py",
            "cp1252",
            "ID;Name;Bewertung;Bestwertung\r\nTeilnehmer/in12;Zoë;{};100,00\r\nTeilnehmer/in2;Al;;100,00\r\n",
        ),
        (
            "Pig_zdoe_attempt_2026-10-01-09-00-00_pig.py",
            "utf-16",
            '"Last Name"\t"Username"\t"Pig [Total Pts: 100 Score] |123"\r\n"Zoë"\t"zdoe"\t"{}"\r\n',
        ),
    ],
    ids=["Canvas", "Moodle", "Moodle in German", "Blackboard"],
)
def test_a_gradebook_is_filled_in_and_otherwise_unchanged(
    name, encoding, book, rollhold, write, instant
):
    write("all.zip", zipped({name: GOOD}))
    write("export.csv", book.format("").encode(encoding))
    assert "--gradebook" in rollhold.refuses("check pig all.zip --csv export.csv")
    assert rollhold("check pig all.zip --gradebook export.csv --csv filled.csv").status == 0
    assert Path("filled.csv").read_bytes() == book.format("90").encode(encoding)


def test_a_moodle_groups_grade_goes_to_its_members_and_not_to_the_one_with_its_number():
    groups = {RED: "Team Red", BLUE: "Team Blue", GREEN: "Team Red"}
    files = {f"Team Red_{BLUE.number}_assignsubmission_file/pig.py": scoring(70)}
    assert grades_in(fill(files, gradebook("moodle", groups, groups=groups))[0]) == ["70", "", "70"]
    text, said = fill(files, gradebook("moodle", groups))
    assert (
        grades_in(text) == ["", "", ""] and "Its id is that of Bo Blue, but its name is not" in said
    )


def test_moodles_ordinary_export_is_filled_in_by_name_where_names_are_unique():
    twin = Pupil("Bo", "Blue", 14)
    files = {named("moodle", each, "pig.py"): scoring(each.number) for each in (RED, BLUE, twin)}
    book = "First name,Last name,ID number,Assignment: Pig (Real),Assignment: Pig (Letter)\n"
    book += "Zoë,Green,11,-,-\nAl,Red,12,{},-\nBo,Blue,13,-,-\nBo,Blue,14,-,-\n"
    text, said = fill(files, book.format("-"))
    assert text == book.format("11")
    assert "Filled in 1 cell " in said and "does not give its column's maximum" in said


def test_an_excused_student_stays_excused_and_each_changed_grade_is_listed():
    files = {named("canvas", each, "pig.py"): scoring(80) for each in (RED, BLUE, GREEN)}
    cells = {RED: "EX", BLUE: "75.00", GREEN: "80.00"}
    text, said = fill(files, gradebook("canvas", cells, cells))
    assert grades_in(text) == ["EX", "80", "80"]
    assert "Filled in 2 cells" in said and "EX stays" in said
    assert said.count("changes") == 1 and "from 75.00 to 80" in said


def test_a_name_that_two_people_have_in_either_order_is_neithers():
    yang, li = Pupil("Yang", "Li", 1), Pupil("Li", "Yang", 2)
    files = {"Li Yang/pig.py": scoring(7), "Al Red/pig.py": scoring(8)}
    assert grades_in(fill(files, gradebook("canvas", [yang, RED]))[0]) == ["7", "8"]
    text, said = fill(files, gradebook("canvas", [yang, li, RED]))
    assert grades_in(text) == ["", "", "8"] and "2 people fit" in said


def test_a_moodle_scale_is_said_to_be_one():
    book = gradebook("moodle", [RED]).replace("Maximum Grade", "Scale").replace("100.00", "Pass")
    with pytest.raises(RollholdError, match=r"graded by a scale.*set the grade's type to Point"):
        Gradebook("", book.encode(), None, ["pig"])


@pytest.mark.parametrize(
    ("title", "column", "why"),
    [("Pig Latin quiz", None, "Which column"), ("Pig", "ID", "says whose each row is")],
)
def test_a_column_that_may_hold_something_else_is_refused(title, column, why):
    book = gradebook("canvas", [RED], {RED: "4"})
    assert Gradebook("", book.replace("Pig", "Project 3: A Game of Pig").encode(), None, ["pig"])
    with pytest.raises(RollholdError, match=why):
        Gradebook("", book.replace("Pig", title).encode(), column, ["pig"])


def test_a_worksheet_with_its_columns_moved_and_a_row_of_totals():
    rows = [list(row.values())[::-1] for row in rows_of(gradebook("moodle", [RED, BLUE]))]
    book = as_csv([list(rows_of(gradebook("moodle", [RED]))[0])[::-1], *rows, ["Total", "", "0"]])
    text, _ = fill({named("moodle", BLUE, "pig.py"): scoring(7)}, book)
    assert grades_in(text) == ["", "7", ""]


def test_brightspaces_maximum_scales_the_score():
    book = gradebook("brightspace", [RED]).replace("MaxPoints:100", "MaxPoints:45")
    text, said = fill({named("brightspace", RED, "pig.py"): scoring(90)}, book, out_of=90)
    assert grades_in(text) == ["45"] and "scaled" in said


@pytest.mark.parametrize("top", ["", "sep=;\r\n", "Grades, autumn;;\r\n\r\n"])
@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_gradebook_as_a_spreadsheet_saves_it(top, encoding):
    book = (
        top
        + "STUDENT ; id ;Section;Pig (2)\r\nPoints Possible;;;45,00\r\n"
        + ";;;\r\nGreen, Zoë; 13 ;A;{}\r\n"
    )
    files = {named("canvas", GREEN, "pig.py"): scoring(85)}
    assert fill(files, book.format(""), 90, encoding)[0] == book.format("42,5")


@pytest.mark.slow
def test_a_gradebook_with_no_cell_filled_is_an_error(rollhold, write, instant):
    write("all.zip", zipped({named("canvas", RED, "pig.py"): GOOD}))
    write("export.csv", gradebook("canvas", [BLUE]))
    ran = rollhold("check pig all.zip --gradebook export.csv --csv filled.csv")
    assert ran.status == 2 and "No cell of export.csv could be filled" in ran.err
    assert "Read as a Canvas download, with 1 submission." in ran.out
    assert not Path("filled.csv").exists()


pupils = st.lists(
    st.builds(
        Pupil,
        st.sampled_from(["Al", "Bo", "Zoë", "Bin", "Lee", "Mary Ann", "李"]),
        st.sampled_from(["Red", "Lee", "O'Neil", "Old", "Blue-Green", "Bin"]),
        st.integers(11, 22),
    ),
    min_size=1,
    max_size=8,
    unique_by=lambda pupil: pupil.number,
)
SYSTEMS = ["canvas", "quiz", "moodle", "groups", "blackboard", "brightspace", "folders", "sections"]


@settings(max_examples=300)
@given(st.sampled_from(SYSTEMS), pupils, st.randoms(use_true_random=True))
def test_in_any_layout_a_grade_is_in_its_own_row_or_in_none(system, everyone, rng):
    groups = {each: rng.choice(["Team Red", "Lee"]) for each in everyone if system == "groups"}
    namesakes = [
        each for each in everyone if sum(sorted(each[:2]) == sorted(o[:2]) for o in everyone) > 1
    ]
    wrapper = rng.choice(["", "all/", "cis_162_01_fall/"])
    files, wanted = {f"{wrapper}rubric.pdf": ""}, dict.fromkeys(everyone, "")
    for pupil in rng.sample(everyone, rng.randint(1, len(everyone))):
        if system == "groups":  # a group's number is some participant's too
            team, score = groups[pupil], len(groups[pupil])
            files[f"{wrapper}{team}_{score + 9}_assignsubmission_file/pig.py"] = scoring(score)
            wanted |= {member: str(score) for member in everyone if groups[member] == team}
            continue
        if pupil in namesakes and system in ("folders", "sections"):
            continue  # they would share one folder
        wanted[pupil], own = str(pupil.number), scoring(pupil.number)
        has_attempts = system not in ("moodle", "folders", "sections")
        name, content = rng.choice(
            [
                ("pig.py", own),
                ("pig_2026_10_final.py", own),
                ("pig.py.txt", own),
                ("work.zip", zipped({"src/pig.py": own, "backup/pig.py": scoring(1)})),
            ]
        )
        files[wrapper + named(system, pupil, name, upload=2 * pupil.number + 1)] = content
        if rng.random() < 0.4:
            earlier = ON_TIME - timedelta(hours=rng.randint(1, 50))
            name = "pig.py" if has_attempts else "draft/pig.py"
            files[wrapper + named(system, pupil, name, earlier, 2 * pupil.number)] = scoring(2)
    book = gradebook("moodle" if groups else system, everyone, groups=groups)
    try:
        found = dict(zip(everyone, grades_in(fill(files, book)[0]), strict=True))
    except RollholdError as refusal:
        assert "--layout" in str(refusal)
        return
    for pupil in everyone:
        may_be_unclear = pupil in namesakes and system == "brightspace"
        is_alone = system in ("folders", "sections") and sum(map(bool, wanted.values())) == 1
        assert found[pupil] == wanted[pupil] or (
            found[pupil] == "" and (may_be_unclear or is_alone)
        )
