"""Terms of random imports, edits, answers, undos, settings and kills.

ROLLHOLD_TERMS says how many.
"""

import os
import shutil
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tests.grading.courses import GOOD, ON_TIME, WRONG, Pupil, gradebook, grades_in, named, rows_of
from tests.grading.homework import edit_settings
from tests.grading.teacher import BROKEN, CLASS, MARKS, UPLOAD, Killed, Teacher, killed_at

EVERYONE = [*CLASS, Pupil("Cy", "Ash", 14)]
pupils, texts = st.sampled_from(EVERYONE), st.sampled_from([GOOD, WRONG, BROKEN])
# The first change that a check makes is to withdraw `upload`, and no program can act before that.
kills = st.none() | st.integers(2, 25)


class RandomTerm(RuleBasedStateMachine):
    def __init__(self, rollhold, write):
        super().__init__()
        shutil.rmtree("project", ignore_errors=True)
        self.teacher, self.hours = Teacher(rollhold, write), 0
        self.grades, self.ever_graded = {}, set()  # as the teacher was last shown them
        self.marks = {}  # each student's style. Their comment has their name in it

    @initialize(system=st.sampled_from(["brightspace", "moodle", "blackboard"]))
    def begin(self, system):
        self.system, self.times = system, {}
        self.download(dict.fromkeys(CLASS, GOOD), None)
        for pupil in CLASS:
            self.mark(pupil, 10, None)

    @rule(work=st.dictionaries(pupils, texts, min_size=1), kill=kills)
    def download(self, work, kill):
        self.hours += 20
        time = ON_TIME + timedelta(hours=self.hours)
        self.times |= dict.fromkeys(work, time)
        files = {named(self.system, pupil, "pig.py", time): text for pupil, text in work.items()}
        self.check(kill, files, book=gradebook(self.system, EVERYONE, times=self.times))

    @rule(pupil=pupils, text=texts, kill=kills)
    def email(self, pupil, text, kill):
        self.check(kill, options=f"{self.teacher.write('pig.py', text)} --student {pupil.login}")

    @rule(text=texts, kill=kills)
    def unknown_folders(self, text, kill):
        self.check(kill, {"x1/pig.py": text, "y2/pig.py": WRONG})

    @precondition(lambda self: self.teacher.questions())
    @rule(pupil=pupils, kill=kills)
    def answer(self, pupil, kill):
        self.teacher.answer(min(self.teacher.questions()), pupil.login)
        self.check(kill)

    @rule(pupil=pupils, style=st.integers(0, 10), kill=kills)
    def mark(self, pupil, style, kill):
        rows = [row for row in rows_of(MARKS) if row["student"] == pupil.name]
        if len(rows) == 1:
            self.teacher.mark(rows[0]["id"], style=str(style), comment=f"For {pupil.name}")
            self.marks[pupil.name] = style
            self.check(kill)

    @rule(choice=st.integers(0, 9), kill=kills)
    def undo(self, choice, kill):
        numbers = sorted({path.name for path in Path("project/work").glob("*/[0-9]*")} - {"1"})
        if numbers:
            self.check(kill, options=f"--undo {numbers[choice % len(numbers)]}")

    @rule(day=st.integers(28, 31), kill=kills)
    def change_the_due_date(self, day, kill):
        edit_settings(due=f'"2026-10-{day}"')
        self.check(kill)

    @rule(text=texts, kill=kills)
    def mend(self, text, kill):
        for copy in Path("project/mended").glob("*/pig.py"):
            self.teacher.write(copy, text)
        self.check(kill)

    @rule()
    def see(self):
        self.check(None, options="--seen")
        assert not any("--seen" in each["text"] for each in self.teacher.found["to_do"])

    def check(self, kill, *given, **options):
        """Run a check. If it is killed, run one more, and compare that with what was left."""
        grades = left = None
        with suppress(Killed), killed_at(kill or 10**6):
            grades = self.teacher.check(*given, **options)
        if grades is None:
            left = self.to_upload()
            grades = self.teacher.check()
        self.assert_every_move_is_listed(grades)
        self.assert_no_mark_is_lost_or_moved()
        cells = [grades.get(pupil.name) for pupil in EVERYONE]
        fresh = ["" if grade is None else f"{grade:g}" for grade in cells]
        assert self.to_upload() == (fresh if any(fresh) else None) and left in (None, fresh)

    def to_upload(self):
        return grades_in(UPLOAD / "gradebook.csv") if UPLOAD.exists() else None

    def assert_every_move_is_listed(self, grades):
        moves = [(self.grades.get(name), grades.get(name)) for name in self.ever_graded]
        changes = self.teacher.found["changes"]
        listed = [(change["from"], change["to"]) for change in changes]
        assert sorted(listed, key=str) == sorted((m for m in moves if m[0] != m[1]), key=str)
        assert all(change["why"] and "question" not in change["why"] for change in changes)
        self.grades = grades
        self.ever_graded |= {name for name, grade in grades.items() if grade is not None}

    def assert_no_mark_is_lost_or_moved(self):
        marked = [(r["student"], r["style"], r["comment"]) for r in rows_of(MARKS) if r["style"]]
        assert sorted(marked) == sorted((n, str(s), f"For {n}") for n, s in self.marks.items())
        for report in self.teacher.found["submissions"]:
            (page,) = Path("project/feedback").glob(f"{report['student'].replace(' ', '-')}*")
            has_comment = f"For {report['student']}" in page.read_text(encoding="utf-8")
            assert has_comment == (report["student"] in self.marks)


@pytest.mark.slow
def test_no_grade_moves_unexplained_no_mark_is_lost_and_nothing_is_stale(rollhold, write, instant):
    terms = settings(max_examples=int(os.environ.get("ROLLHOLD_TERMS", 8)), stateful_step_count=15)
    run_state_machine_as_test(lambda: RandomTerm(rollhold, write), settings=terms)
