"""Marking at the desk: deductions, the teacher's judgement, and the class's list."""

import shutil
import zipfile
from pathlib import Path

import pytest

from rollhold.app.desk import requests as ask
from rollhold.app.desk.requests import Ask, read_ask
from rollhold.app.desk.screens import student_key
from rollhold.errors import RollholdError
from rollhold.grading.marking.desk_marks import Penalty
from rollhold.grading.results import CheckerFailed, Topic
from rollhold.system.lock import locked
from tests.grading.courses import BLUE, GOOD, GREEN, RED, WRONG, gradebook, grades_in, named
from tests.grading.homework import do_homework, edit_settings
from tests.grading.instant import InstantGrader
from tests.grading.students import changed, edited
from tests.grading.teacher import BROKEN, CLASS, MONDAY, UPLOAD, handed_in

pytestmark = pytest.mark.slow

AL, BO, ZOE = (pupil.name for pupil in CLASS)
DONE = ask.Done()


@pytest.fixture
def user(teacher, open_desk):
    teacher.check(handed_in("moodle"), book=gradebook("moodle", CLASS))
    return open_desk()


def page_of(name):
    (path,) = Path("project/feedback").glob(f"{name.replace(' ', '-')}*")
    return path.read_text(encoding="utf-8").partition("<body>")[2]


def test_a_hint_costs_nothing_until_it_is_accepted(user):
    view = user.view(AL)
    assert view.report.final == (100, 100) and user.grades()[AL] is None
    hint = next(each for each in view.hints if each.style == "open-field")
    user.do(AL, ask.AddComment(hint.style, detail=hint.detail, path=hint.path, line=hint.line))
    assert user.view(AL).report.final[0] == 99 and hint not in user.view(AL).hints
    assert user.do(AL, DONE).address.student == student_key((BO, "12"))
    user.do(BO, DONE)
    assert user.grades() == {AL: 99, BO: 98, ZOE: None}


def test_a_changed_deduction_changes_everyone_and_style_stops_at_0(user, teacher):
    user.do(AL, ask.AddComment(words=" Indent ", points="-1,5", path="pig.py", line=8), DONE)
    offer = user.screen().offers[-1]
    assert (offer.digit, offer.deduction.words, offer.users) == (7, "Indent", 1)
    user.do(
        BO, *(ask.AddComment(words="Indent", points="1.5", path="pig.py", line=n) for n in (8, 9))
    )
    user.do(BO, DONE)
    assert teacher.check() == {AL: 98.5, BO: 95, ZOE: None}

    user.do(None, ask.ChangeDeduction(offer.deduction.id, "Indent <well>", "6"))
    assert teacher.check() == user.grades() == {AL: 94, BO: 88, ZOE: None}
    assert teacher.why("11") == "a mark (style)" and "Indent &lt;well&gt;" in page_of(AL)
    with pytest.raises(RollholdError, match="2 students"):
        user.do(None, ask.RemoveDeduction(offer.deduction.id))


def test_of_the_desk_and_the_settings_the_later_word_on_a_deduction_counts(user, write):
    user.do(AL, ask.AddComment("open-field"), DONE, ask.ChangeDeduction("open-field", "Hide", "3"))
    assert user.grades()[AL] == 97 and "In assignment.toml it is" in user.html
    edit_settings(language='"python"\n[deductions]\nopen-field = { points = 4, words = "Hush" }')
    assert user.grades()[AL] == 96 and [h.style for h in user.view(BO).hints] == ["open-field"]


def test_a_deduction_that_is_gone_is_not_taken_for_nothing(user):
    user.do(AL, ask.AddComment("bad-name"), DONE)
    edit_settings(language='"python"\n[deductions]')
    assert user.grades()[AL] is None and "bad-name" in user.to_do()[Topic.DISPUTED][0].text
    user.do(AL, ask.RemoveComment(user.view(AL).report.remarks[0].key))
    assert user.grades()[AL] == 100


@pytest.mark.parametrize(
    ("parts", "lines"), [("style = 5\ndesign = 5", [90, 5, 3]), ("", [90, -2])]
)
def test_a_deduction_comes_off_its_part_or_else_off_the_sum(parts, lines, user):
    edit_settings(language=f'"python"\n[by_hand]\n{parts}')
    user.do(AL, ask.AddComment(words="Split it", points="2", part="design"), DONE)
    assert [line.points for line in user.view(AL).report.grade.lines] == lines


def test_a_check_is_overruled_for_one_or_for_all_with_the_same_failure(real_teacher, open_desk):
    early = changed("pig.py", "< 20", "< 19")
    texts = {RED: early, BLUE: f"{early}\n# mine", GREEN: changed("pig.py", "< 20", "< 25")}
    real_teacher.check({named("moodle", p, "pig.py"): text for p, text in texts.items()})
    user, check = open_desk(), ["computer-twenty"]

    def points():
        results = (user.view(name).report.results for name in (AL, BO, ZOE))
        return [next(r.score for r in own if r.check.name in check) for own in results]

    assert points() == [0, 0, 0] and user.view(AL).sharing[check[0]] == 2
    user.do(AL, ask.SetPoints(check, "2", "Nearly", for_all=True))
    assert points() == [2, 2, 0]
    user.do(BO, ask.SetPoints(check, "0,5", "Copied from the slides"))
    assert points() == [2, 0.5, 0]
    real_teacher.check()
    rulings = [c["ruling"] for c in real_teacher.found["submissions"][0]["checks"] if c["ruling"]]
    assert rulings == ["Nearly"] and "Nearly" in page_of(AL) and "slides" not in page_of(AL)

    real_teacher.check({named("moodle", BLUE, "pig.py"): GOOD})
    user.do(AL, ask.ClearPoints(check))
    assert points() == [0, 3, 0]


def test_points_that_nobody_judged_stay_on_the_list_until_they_are_settled(real_teacher, open_desk):
    crashing = changed("pig.py", "self.d1.roll()", "self.d1.rol()")
    real_teacher.check({named("moodle", RED, "pig.py"): crashing}, book=gradebook("moodle", [RED]))
    user = open_desk()
    assert "still open" in user.do(AL, DONE).message and list(user.to_do()) == [Topic.JUDGE]
    report = user.view(AL).report
    open_ones = [result.check.name for result in report.results if result.is_open]
    assert report.having("failed") and len(open_ones) == 2
    real_teacher.check()
    assert "Still to do" in Path("project/class.html").read_text(encoding="utf-8")

    user.do(AL, ask.SetPoints(open_ones, "4", "The logic is there"))
    assert user.grades()[AL] == report.final[0] + 4 and user.to_do() == {}
    real_teacher.check()
    assert real_teacher.why("11") == "a mark (your points for a check)"
    assert "Nothing is left to do" in Path("project/class.html").read_text(encoding="utf-8")


def test_penalties_are_waived_and_the_page_says_when_the_work_came(teacher, open_desk):
    edit_settings(due='"2026-10-30 23:59"')
    teacher.check({named("brightspace", RED, "pig.py", MONDAY): BROKEN})
    user, totals = open_desk(), []
    for request in (
        DONE,
        ask.Mend("pig.py", GOOD),
        ask.SetMark("extension", "2"),
        ask.Waive(Penalty.COMPILING, True),
        ask.Waive(Penalty.LATENESS, True),
        ask.SetMark("no_cover_page", "x"),
    ):
        user.do(AL, request)
        user.wait()
        totals.append(user.grades()[AL])
    assert totals == [0, 20, 30, 80, 100, 95] and teacher.check() == {AL: 95}
    assert (
        "It came on Monday 2 November 2026 at 10:00. It was due on Sunday 1 November 2026 at "
        "23:59, with an extension of 2 days." in page_of(AL)
    )


def test_a_half_mended_copy_is_shown_with_its_own_error_and_can_be_undone(teacher, open_desk):
    twice = edited(BROKEN, "class Pig:", "class Pig")
    teacher.check({named("moodle", RED, "pig.py"): twice})
    user = open_desk()
    user.do(AL, ask.Mend("pig.py", BROKEN))
    user.wait()
    report = user.view(AL).report
    assert report.listings[0].lines[report.errors[0].line - 1].strip() == "def restart(self)"
    user.do(None, ask.Undo())
    assert user.view(AL).report.listings[0].text == twice


def test_a_python_windows_boxes(teacher, open_desk, rollhold, write):
    write("project/assignment.toml", 'game = "sevens"\nlanguage = "python"')
    rollhold("assign project")
    given = Path("project/handout/sevens_gui.py").read_text(encoding="utf-8")
    game, window = (path.read_text(encoding="utf-8") for path in do_homework("project"))
    files = {named("moodle", pupil, "sevens.py"): game for pupil in (RED, BLUE)}
    files[named("moodle", BLUE, "sevens_gui.py")] = given.replace("YOUR NAME", "Bo")
    teacher.check(files | {named("moodle", RED, "gui (1).py"): window})
    user = open_desk()
    assert [[on for _, on in user.view(n).boxes] for n in (AL, BO)] == [[True] * 8, [False] * 8]
    user.do(AL, ask.Tick(["window-winner"], False), DONE)
    user.do(BO, ask.SetMark("window", "15"), ask.Tick(["window-roll"], True), DONE)
    assert teacher.check() == {AL: 98, BO: 87}
    assert "Not done: When the game is over" in page_of(AL)


def test_whose_work_it_is_takes_one_click_and_can_be_undone(teacher, open_desk):
    teacher.check(
        {"Al Redd/pig.py": GOOD, "Bo Blue/pig.py": WRONG}, book=gradebook("canvas", CLASS)
    )
    user = open_desk()
    user.do("Al Redd", ask.AddComment("bad-name"), DONE)
    ((owner,),) = user.view().owners.values()
    user.do(None, ask.Answer(owner.question.work, *owner.suggested))
    assert user.grades() == teacher.check() == {"Blue, Bo": None, "Red, Al": 99}
    assert Topic.OWNER not in user.to_do()

    teacher.check({"x1/pig.py": GOOD, "y2/pig.py": WRONG})
    user.do(None, ask.Answer("x1", "nobody"), ask.Undo())
    assert len(user.view().owners) == 2


def test_a_group_is_marked_once_but_an_extension_is_one_students(teacher, open_desk):
    files = {"A_1_assignsubmission_file/pig.py": GOOD, "B_2_assignsubmission_file/pig.py": GOOD}
    teacher.check(files, book=gradebook("moodle", CLASS, groups={RED: "A", BLUE: "B", GREEN: "A"}))
    user = open_desk()
    user.do(AL, ask.AddComment("no-comment", path="pig.py", line=8), ask.SetMark("adjustment", "1"))
    user.do(AL, DONE, ask.Publish())
    assert user.grades() == {AL: 99, BO: None, ZOE: 98} and "Red" not in page_of(ZOE)


def test_the_list_empties_and_a_new_upload_brings_a_notice_back(teacher, open_desk):
    edit_settings(language='"python"\ntarget = 80')
    files = {named("moodle", RED, "pig.py"): GOOD, "stray.txt": ""}
    teacher.check(files, book=gradebook("moodle", CLASS))
    user = open_desk()
    user.do(AL, DONE)
    assert list(user.to_do()) == [Topic.STRAYS, Topic.KEPT, Topic.ABSENT]
    assert "It has the target 100" in user.to_do()[Topic.KEPT][0].text
    for items in user.to_do().values():
        user.do(None, ask.See(items[0].text, [item.who for item in items]))
    teacher.check()
    assert user.to_do() == {} and teacher.found["to_do"] == [] and user.view(AL).to_do == []

    teacher.check({named("moodle", RED, "pig.py"): WRONG})
    assert list(user.to_do()) == [Topic.MOVED, Topic.RECHECK, Topic.KEPT]
    assert "because of an upload" in user.html
    user.do(None, ask.SeeMoves([(AL, "11")]))
    user.do(AL, DONE)
    teacher.check()
    assert list(user.to_do()) == [Topic.KEPT]


def test_the_files_to_upload_are_fresh_or_absent(user):
    user.do(AL, DONE, ask.Publish())
    assert [path.name for path in user.view().published.files] == ["gradebook.csv", "feedback.zip"]
    assert grades_in(UPLOAD / "gradebook.csv") == ["100", "", ""]
    user.do(None, ask.See("Anything", []))
    assert user.view().published and UPLOAD.exists()
    user.do(AL, ask.AddComment("bad-name"))
    assert not (user.view().published or UPLOAD.exists())
    assert "From 100 to 99, because of a mark (style)" in user.html


def test_a_class_can_be_marked_while_it_is_being_checked(teacher, open_desk):
    teacher.check(handed_in("moodle") | {named("moodle", GREEN, "pig.py"): f"{GOOD}# own"})
    teacher.mark("13", style="10")
    teacher.check()
    shutil.rmtree("project/.rollhold/cache")
    with locked(Path("project/.rollhold"), exclusive=True):  # as by a check in a terminal
        user = open_desk()
        assert user.view().waiting == 3 and user.view().graded.changes == []
        user.view(BO)  # whoever is on the screen goes first
        user.desk.keep_up()
        user.do(BO, DONE)
        assert user.grades() == {AL: None, BO: 98, ZOE: None} and user.view().waiting == 2
        with pytest.raises(RollholdError, match="still being checked"):
            user.do(None, ask.Publish())
    user.wait()
    assert user.grades() == {AL: None, BO: 98, ZOE: 100}


def test_no_mark_is_made_on_work_that_was_not_shown(user, teacher):
    screen = user.screen(AL)
    teacher.check({named("moodle", RED, "pig.py"): WRONG})
    with pytest.raises(RollholdError, match="changed since it was shown"):
        user.desk.do(Ask(DONE, screen.address, screen.view.shown))


@pytest.mark.parametrize(
    ("request_", "why"),
    [
        (ask.SetMark("style", "11"), "style must be a number from 0 to 10"),
        (ask.SetMark("days_late", "1,5"), "whole number"),
        (ask.SetMark("id", "3"), "no mark called"),
        (ask.AddComment(words=" "), "needs some words"),
        (ask.AddComment(words="A", points="lots"), "must be a number"),
        (ask.AddComment("bad-name", path="pig.py", line=9999), "Look again"),
        (ask.SetPoints(["welcome"], "3", "Why"), "from 0 to 2"),
        (ask.Mend("../../x.py", ""), "Look again"),
        (ask.Undo(), "nothing to undo"),
    ],
)
def test_a_wrong_request_is_refused_and_changes_nothing(request_, why, user):
    with pytest.raises(RollholdError, match=why):
        user.do(AL, request_)
    assert not Path("project/marks").exists()


def test_a_comment_past_the_limit_is_refused():
    with pytest.raises(RollholdError, match="2,000 letters"):
        read_ask(b'{"request": {"do": "AddComment", "words": "%s"}}' % (b"a" * 2001))


def test_any_two_of_a_group_of_like_solutions_are_aligned(teacher, open_desk):
    texts = [GOOD, f"# Mine\n\n{GOOD}".replace("self.round", "self.pot"), WRONG]
    teacher.check({named("moodle", p, "pig.py"): t for p, t in zip(CLASS, texts, strict=True)})
    user = open_desk()
    view = user.view(ZOE, beside=student_key((BO, "12")))
    assert [report.student for report in view.pair] == [ZOE, BO] and len(view.group) == 3
    row = next(row for row in user.html.split("<tr") if ">pot<" in row)
    assert ">round<" in row and 'class="differs"' in row


def test_canvas_gets_their_own_source_with_the_comments_in_it(teacher, open_desk):
    text = edited(WRONG, "GOAL = 100", 'GOAL = \\\n    goal = 100\n"""Two\nlines"""')
    files = {named("canvas", RED, "pig-1.py"): text, named("canvas", RED, "aid.py", upload=2): "a"}
    teacher.check(files)
    user = open_desk()
    for path, line in (("pig.py", 4), ("pig.py", 6), ("aid.py", 1)):
        user.do("redal", ask.AddComment(words='Say """why"""', points="1", path=path, line=line))
    user.do("redal", ask.AddComment("no-comment"), DONE, ask.Publish())
    with zipfile.ZipFile(UPLOAD / "feedback.zip") as archive:
        own, aid = (archive.read(name).decode() for name in files)
    compile(own, "pig.py", "exec")
    assert own.startswith("# >> redal: 93 of 100") and "(-2) Give each method" in own
    assert 'goal = 100\n    # >> (-1) Say " " "why' in own and aid.startswith("a\n# >> (-1) Say")
    assert "\n".join(line for line in own.split("\n") if "# >>" not in line).strip() == text.strip()


def test_a_comment_that_names_a_classmate_is_not_given_to_another(user):
    user.do(ZOE, ask.AddComment(words="Good use of helpers, Zoë"))
    with pytest.raises(RollholdError, match="names Zoë"):
        user.do(AL, ask.AddComment(user.screen().offers[-1].deduction.id))


def test_two_deductions_that_say_the_same_are_pointed_out(user):
    user.do(AL, *(ask.AddComment(words="Split it", points=points) for points in "12"))
    assert "Two deductions say 'Split it'" in user.to_do()[Topic.UPLOAD][0].text


def test_a_doubtful_file_can_be_seen(teacher, open_desk):
    teacher.check({named("moodle", RED, name): GOOD for name in ("pig.py", "old/pig.py")})
    user = open_desk()
    (item,) = user.to_do()[Topic.FILES]
    user.do(AL, ask.See(item.text, [item.who]))
    assert Topic.FILES not in user.to_do()


def test_a_typed_number_never_passes_the_most_or_follows_a_new_one(user):
    user.do(AL, ask.AddComment("no-comment"), ask.SetMark("style", "9"))
    assert user.view(AL).report.grade.lines[1].words == "Style, out of 10, with 1 given back"
    user.do(AL, ask.RemoveComment(user.view(AL).report.remarks[0].key))
    user.do(BO, ask.SetMark("style", "8"))
    user.do(ZOE, ask.AddComment("bad-name"), DONE)
    assert user.grades() == {AL: 100, BO: 96, ZOE: 99}
    edit_settings(language='"python"\n[by_hand]\nstyle = 20')
    assert (user.grades()[BO], user.grades()[ZOE]) == (96, 109)


def test_a_corrected_answer_gives_nobody_anothers_marks_or_code(teacher, open_desk):
    files = {"xx1/pig.py": f"SECRET = 1\n{GOOD}", "yy2/pig.py": GOOD}
    teacher.check(files, book=gradebook("moodle", CLASS))
    user = open_desk()
    user.do("xx1", ask.AddComment("no-comment", path="pig.py", line=1), DONE)
    user.do("yy2", DONE)
    user.do(None, ask.Answer("xx1", AL), ask.Answer("yy2", BO), ask.Publish())
    user.do(None, ask.Answer("xx1", BO), ask.Answer("yy2", AL))
    assert teacher.check() == {AL: None, BO: None} and "SECRET" not in page_of(AL)
    user.do(None, ask.Answer("xx1", AL), ask.Answer("yy2", BO))
    assert teacher.check() == {AL: 98, BO: 100}
    for work in ("xx1", "yy2"):
        teacher.answer(work, "")
    assert len(user.view("xx1").report.remarks) == 1


def test_a_failure_of_the_checker_holds_up_only_that_student(user, monkeypatch):
    def fail(self, report, files, progress, fill_in=InstantGrader._fill_in):
        if "Welcome" not in files[0].text:
            raise CheckerFailed("it was ended")
        return fill_in(self, report, files, progress)

    monkeypatch.setattr(InstantGrader, "_fill_in", fail)
    user.do(AL, DONE)
    shutil.rmtree("project/.rollhold/cache")
    user.do(None, ask.Publish())
    assert grades_in(UPLOAD / "gradebook.csv") == ["100", "", ""]


def test_the_student_gets_their_own_source_back_with_its_error(teacher, open_desk):
    teacher.check({named("moodle", RED, "pig.py"): BROKEN})
    (user := open_desk()).do(AL, ask.Mend("pig.py", GOOD))
    user.wait()
    user.do(AL, DONE, ask.Publish())
    assert "SyntaxError: expected" in page_of(AL).partition('class="source"')[2]


def test_the_command_says_what_is_missing(rollhold, teacher):
    assert "has no assignment.toml" in rollhold.refuses("mark nowhere --no-browser")
    assert "has no work yet" in rollhold.refuses("mark project --no-browser")
