"""The desk's files: beside marks.csv, between two markers, and over a new upload."""

import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rollhold.app.desk import requests as ask
from rollhold.errors import RollholdError
from rollhold.grading.results import Topic
from tests.grading.courses import GOOD, RED, as_csv, named, rows_of
from tests.grading.desk_user import DeskUser
from tests.grading.homework import edit_settings
from tests.grading.students import edited
from tests.grading.teacher import CLASS, MARKS, Killed, Teacher, handed_in, killed_at

pytestmark = pytest.mark.slow

AL, BO, ZOE = (pupil.name for pupil in CLASS)
DONE, NAME, FIELD = ask.Done(), ask.AddComment("bad-name"), ask.AddComment("open-field")
ALS_FILE = Path("project/marks/Al-Red-11.json")


@pytest.fixture
def user(teacher, open_desk):
    teacher.check(handed_in("moodle"))
    return open_desk()


def cells(column):
    return [row[column] for row in rows_of(MARKS)]


def test_marks_csv_gets_a_copy_and_an_edit_of_the_copy_counts(user, teacher):
    user.do(AL, NAME, DONE, ask.SetMark("comment", "=1+1, well"))
    teacher.mark("12", style="7")
    assert teacher.check() == {AL: 99, BO: 95, ZOE: None}
    assert (cells("style"), cells("comment")[0]) == (["9", "7", ""], "'=1+1, well")
    assert [path.name for path in Path("project/marks").iterdir()] == [ALS_FILE.name]

    teacher.mark("11", style="6", adjustment="2")
    user.do(None, ask.ChangeDeduction("bad-name", "Names", "2"))  # it still comes off
    user.do(BO, FIELD)
    assert teacher.check() == {AL: 97, BO: 94, ZOE: None} and cells("style") == ["5", "6", ""]
    assert user.view(AL).report.grade.comment == "=1+1, well"
    teacher.mark("11", style="")
    assert teacher.check()[AL] is None


def test_stopping_the_desk_brings_marks_csv_up_to_date(teacher):
    teacher.check(handed_in("moodle"))
    (user := DeskUser()).do(AL, NAME, DONE)
    user.do(BO, DONE, ask.Publish(), ask.Undo())
    user.desk.close()
    assert cells("style") == ["9", "", ""]


def test_a_sheet_that_is_saved_again_or_in_an_old_encoding_undoes_nothing(user, teacher, write):
    user.do(
        AL, DONE, ask.SetMark("comment", comment := "score \u2265 100, \u0141ukasz"), ask.Publish()
    )
    teacher.mark("12", style="10", no_cover_page="x")
    stale = MARKS.read_text(encoding="utf-8-sig")
    user.do(BO, ask.SetMark("no_cover_page", ""))
    write(MARKS, stale.encode("cp1252", "replace"))
    assert teacher.check()[BO] is None and len(user.view(BO).versions) == 2
    assert cells("comment")[0] == user.view(AL).report.grade.comment == comment


def test_a_spreadsheet_that_was_open_all_day_undoes_nothing(user, teacher, write):
    user.do(AL, DONE, ask.Publish())
    stale = MARKS.read_bytes()
    user.do(AL, NAME, ask.SetMark("adjustment", "-5"), ask.Publish())
    write(MARKS, stale)
    teacher.mark("11", no_cover_page="x")
    assert teacher.check()[AL] == 89


@pytest.mark.parametrize(("version", "grade"), [(0, 99), (1, 94)])
def test_a_mark_that_is_changed_in_both_places_is_shown_twice(version, grade, user, teacher):
    user.do(AL, NAME, DONE)
    teacher.mark("11", style="4")
    assert teacher.check()[AL] is None and cells("style")[0] == "4"
    assert "different marks from the desk of" in teacher.to_do(AL)
    assert [each.lines[0] for each in user.view(AL).versions] == ["Style: 9", "Style: 4"]
    with pytest.raises(RollholdError, match="First choose"):
        user.do(AL, FIELD)
    user.do(AL, ask.KeepMarks(version))
    assert teacher.check()[AL] == grade and cells("style")[0] == str(grade - 90)


@pytest.mark.parametrize("gone", ["adjustment", "from_desk", "the row", "the file", "the desk's"])
def test_deleting_one_home_loses_no_mark(gone, user, teacher, write):
    user.do(AL, NAME, DONE, ask.SetMark("adjustment", "-5"), ask.Publish())
    rows = rows_of(MARKS)[gone == "the row" :]
    kept = [column for column in rows[0] if column != gone]
    write(MARKS, as_csv([kept, *([row[column] for column in kept] for row in rows)]))
    if gone in ("the file", "the desk's"):
        (MARKS if gone == "the file" else ALS_FILE).unlink()
    assert teacher.check()[AL] == teacher.check()[AL] == 94


def test_a_script_that_writes_the_whole_sheet_goes_on_working(user, teacher, write):
    user.do(AL, NAME, DONE, ask.Publish())
    for style in (5, 8):
        write(MARKS, f"student,id,style\n{BO},12,{style}\n")
        assert teacher.check() == {AL: 99, BO: 88 + style, ZOE: None}


def test_a_part_that_shrinks_takes_its_copies_with_it(user, teacher):
    user.do(AL, NAME, DONE, ask.Publish())
    edit_settings(language='"python"\n[by_hand]\nstyle = 5')
    assert teacher.check()[AL] == 94 and cells("style")[0] == "4"


def test_a_locked_sheet_is_not_left_to_disagree(user, teacher, monkeypatch):
    def held(path, target, replace=Path.replace):
        if target.name == MARKS.name:
            raise PermissionError(13, "Access is denied")
        return replace(path, target)

    teacher.mark("11", style="7")
    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", held)
        for _ in range(2):
            with pytest.raises(RollholdError, match="Close it"):
                user.do(AL, NAME)
    user.do(AL, NAME)
    assert teacher.check()[AL] == 96


def test_a_shared_drive_leaves_two_files_and_both_are_shown(user, open_desk, teacher):
    shutil.copytree("project", "theirs")
    other = open_desk("theirs")
    user.do(AL, NAME, DONE, ask.ChangeDeduction("open-field", "Mine", "2"))
    other.do(AL, ask.AddComment("no-comment"), DONE, ask.ChangeDeduction("open-field", "Ours", "3"))
    other.do(BO, FIELD, DONE)
    for path in Path("theirs/marks").rglob("*.json"):
        ours = Path("project", *path.parts[1:])
        shutil.copy(
            path, ours.with_stem(f"{ours.stem} (conflicted copy)") if ours.exists() else ours
        )

    assert teacher.check() == {AL: None, BO: None, ZOE: None}
    assert [each.lines[0] for each in user.view(AL).versions] == ["Style: 9", "Style: 8"]
    assert user.view().disputes["open-field"][1].lines == ["Ours (3 off)"]
    user.do(AL, ask.KeepMarks(1), ask.KeepShared("open-field", 1))
    assert teacher.check() == {AL: 98, BO: 95, ZOE: None}
    assert not list(Path("project/marks").rglob("*conflicted*"))
    user.do(None, ask.Undo(), ask.Undo())
    assert len(user.view(AL).versions) == 2


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
@pytest.mark.parametrize("style", ["merge", "diff3"])
def test_two_markers_split_a_class_through_git(style, teacher, open_desk):
    def git(line):
        options = ["-c", "user.name=T", "-c", "user.email=t@example.org"]
        command = ["git", *options, "-c", f"merge.conflictstyle={style}", *line.split()]
        return subprocess.run(command, cwd="project", capture_output=True, encoding="utf-8").stdout

    def mark_and_commit(*marks):
        user = DeskUser()
        for name, request in marks:
            user.do(name, request, DONE)
        user.desk.close()
        git("add -A")
        git("commit -m marks")

    teacher.check(handed_in("moodle"))
    git("init -b one")
    mark_and_commit()
    git("checkout -b other")
    mark_and_commit((BO, ask.AddComment(words="Theirs", points="3")), (ZOE, FIELD))
    git("checkout one")
    mark_and_commit(
        (AL, ask.AddComment(words="Mine", points="2")), (ZOE, ask.AddComment("no-comment"))
    )
    assert "CONFLICT" in git("merge other") and "<<<<<<<" in MARKS.read_text(encoding="utf-8")

    assert teacher.check() == {AL: 98, BO: 95, ZOE: None}
    user = open_desk()
    assert [each.lines[0] for each in user.view(ZOE).versions] == ["Style: 8", "Style: 9"]
    user.do(ZOE, ask.KeepMarks(0))
    assert teacher.check()[ZOE] == 98 and cells("style") == ["8", "7", "8"]
    assert teacher.to_do(None) == ""


def test_a_damaged_file_is_named_and_left_alone(user, teacher, write):
    user.do(AL, DONE)
    write(ALS_FILE, text := ALS_FILE.read_text(encoding="utf-8")[:50])
    assert "Al-Red-11.json is damaged" in teacher.rollhold.refuses("check project")
    with pytest.raises(RollholdError, match="is damaged"):
        user.view()
    assert ALS_FILE.read_text(encoding="utf-8") == text


def test_comments_follow_their_lines_or_are_shown_apart(user, teacher):
    lines = GOOD.split("\n")
    goal, restart = lines.index("GOAL = 100") + 1, lines.index("    def restart(self):") + 1
    repeated = max(at for at, line in enumerate(lines, 1) if line.strip() == "self.round = 0")
    for line in (goal, restart, repeated):
        user.do(AL, ask.AddComment("bad-name", path="pig.py", line=line))
    user.do(AL, DONE)
    newer = "# New\n" + edited(GOOD, "GOAL = 100", "GOAL = 100  # to win")
    assert teacher.check({named("moodle", RED, "pig.py"): newer})[AL] == 97

    remarks = user.view(AL).report.remarks
    places = [(0, "GOAL = 100"), (restart + 1, ""), (repeated + 1, "")]
    assert [(each.line, each.lost_code) for each in remarks] == places
    page = Path("project/feedback/Al-Red-11.html").read_text(encoding="utf-8")
    assert "has changed since: <code>GOAL = 100</code>" in page
    assert user.view(AL).state == "needs you" and "set marked_upload to 2" in teacher.to_do(AL)
    teacher.mark("11", marked_upload="2")
    teacher.check()
    assert Topic.RECHECK not in user.to_do()

    teacher.check(options="--undo 2")
    assert [each.line for each in user.view(AL).report.remarks] == [goal, restart, repeated]
    assert Topic.RECHECK in user.to_do()


def test_a_comment_never_jumps_to_another_line_that_reads_the_same(user, teacher):
    lines = GOOD.split("\n")
    same = [at for at, line in enumerate(lines) if line.strip() == "self.round = 0"]
    user.do(AL, ask.AddComment("bad-name", path="pig.py", line=same[1] + 1))
    lines[same[1]] += " * 1"
    teacher.check({named("moodle", RED, "pig.py"): "\n".join(lines)})
    assert len(same) > 2 and user.view(AL).report.remarks[0].line == 0


STEPS = st.tuples(
    st.sampled_from(["comment", "desk", "sheet", "check", "restart", "cost"]),
    st.sampled_from(CLASS),
    st.integers(0, 3),
    st.none() | st.integers(1, 3),
)


@settings(max_examples=12)
@given(steps=st.lists(STEPS, min_size=6, max_size=14))
def test_no_mark_is_lost_in_silence_whatever_the_order(steps, rollhold, write, instant, open_desk):
    """The adjustment is set at the desk or in the sheet. The last counts, or both are shown."""
    shutil.rmtree("project", ignore_errors=True)
    (teacher := Teacher(rollhold, write)).check(handed_in("moodle"))
    teacher.mark(style="10")
    user, cost = open_desk(), 1
    comments, adjustments = dict.fromkeys(CLASS, 0), dict.fromkeys(CLASS, 0)
    for line, (step, pupil, number, kill) in enumerate(steps, start=1):
        if step == "comment":
            request = ask.AddComment("bad-name", path="pig.py", line=line)
            with suppress(Killed), killed_at(kill or 10**6):
                user.do(pupil.name, request)
            user = open_desk() if kill else user
            if len(user.view(pupil.name).report.remarks) == comments[pupil]:
                assert kill
                user.do(pupil.name, request)
            comments[pupil] += 1
        elif step == "desk":
            user.do(pupil.name, ask.SetMark("adjustment", str(number)))
            adjustments[pupil] = number
        elif step == "sheet":
            teacher.mark(str(pupil.number), adjustment=str(10 + line))
            adjustments[pupil] = 10 + line
            if user.view(pupil.name).versions:
                user.do(pupil.name, ask.KeepMarks(1))
        elif step == "cost":
            user.do(None, ask.ChangeDeduction("bad-name", "Names", str(cost := number)))
        elif step == "check":
            teacher.check()
        else:
            user = open_desk()
        scores = dict(zip(CLASS, (90, 88, 90), strict=True))
        right = {
            p.name: scores[p] + max(0, 10 - cost * comments[p]) + adjustments[p] for p in CLASS
        }
        assert user.grades() == right
    assert teacher.check() == right
