"""Adds a download to the work that an assignment already has, under the right students."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from rollhold.errors import RollholdError, quoted
from rollhold.grading.assignment.works import Work, Works
from rollhold.grading.downloads import blackboard
from rollhold.grading.downloads.names import is_same_name, personal_words, stem_of
from rollhold.grading.downloads.roster import (
    NOBODY,
    Owners,
    Person,
    Roster,
    Student,
    absent_from,
    students_of,
)
from rollhold.grading.downloads.submissions import IsSolution, Layout, Submission
from rollhold.grading.results import Alert, ToDo, Topic


class Joiner:
    """Adds submissions to `works`."""

    def __init__(self, works: Works, roster: Roster | None, is_solution: IsSolution) -> None:
        self._is_solution = is_solution
        self._works, self._roster = works, roster
        self._by_id: dict[str, list[Work]] = defaultdict(list)
        for work in works:
            self._by_id[work.submission.id].append(work)
        names = ((blackboard.title_and_username(work.submission), work) for work in works)
        self._by_file_names = {name: work for name, work in names if name}
        # Everyone whom a name may mean: those who have work here, and the rest of the gradebook.
        self._students = students_of([work.submission for work in works], roster)
        self._by_person = {student.person: student for student in self._students}
        people = []
        for at, each in enumerate(self._students):
            logins = each.person.logins if each.person else ()
            people.append(Person(at, each.name, each.id, (*each.submission.aliases, *logins)))
        absent = absent_from(self._students, roster)
        # A person's row is their place in `_students`, or is below 0 if they have no work yet.
        self._everyone = Roster([*people, *(p._replace(row=-1 - p.row) for p in absent)])

    def add(self, submissions: list[Submission]) -> Iterator[ToDo]:
        """Add a download's submissions. Yield any warnings about them."""
        if len(submissions) > 1 and not any(map(self._has_solution, submissions)):
            raise RollholdError(
                "Nobody in this download has a solution. Is it another assignment's?"
            )
        joined = set[str]()
        for submission in submissions:
            work = self._work_of(submission)
            if work and work.stem in joined:
                raise RollholdError(
                    f"Two parts of this download are named after {work.submission.student}."
                )
            if not work:
                self._works.add(submission)
            elif warning := self._follow(work, submission):
                yield ToDo(Topic.FILES, warning, submission.student, submission.id)
            joined |= {work.stem} if work else set()

    def name_in(self, submission: Submission) -> str | None:
        """Return the id or name of the student that a single folder or file belongs to.

        It is worked out from the names of the folders and files. Return None if there is any doubt.
        """
        # A solution that lies outside the named folder may be anybody's.
        names = {*submission.aliases}
        places = [
            {submission.student, *file.path, *map(stem_of, file.path)}
            for file in submission.files
            if self._is_solution(file)
        ]
        if not names or any(names.isdisjoint(place) for place in places):
            return None
        others = {stem_of(part) for file in submission.files for part in file.path} - names
        people, _, doubt, _ = self._everyone.called(
            *submission.aliases, *filter(personal_words, others)
        )
        if people and not doubt:
            return people[0].id or people[0].name
        # If the class was handed in as plain folders and there is no gradebook, a folder with a new
        # name is taken to be a new student.
        is_of_folders = self._works and not any(
            w.submission.layout.is_course_system for w in self._works
        )
        is_clear = len(submission.aliases) == 1 and doubt == NOBODY and not self._roster
        return submission.aliases[0] if is_of_folders and is_clear else None

    def add_for(self, name: str, submission: Submission) -> str:
        """Add work for the student whom the teacher has named, and return their full name."""
        people, _, doubt, _ = self._everyone.called(name)
        if not people and (self._roster or doubt != NOBODY):
            raise RollholdError(
                f"Who is {quoted(name)}? {doubt} Give --student their id, or their whole name."
            )
        if people and doubt:
            raise RollholdError(
                f"Is {quoted(name)} {people[0].name}? Give --student their id, or their whole name."
            )
        student = self._students[people[0].row] if people and people[0].row >= 0 else None
        if work := self._own_work(student):
            if self._has_solution(work.submission) and not self._has_solution(submission):
                raise RollholdError(
                    f"There is no solution in this, so the files of {people[0].name} stay."
                )
            work = work.followed_by(submission)
        else:
            own_id = name
            if people:  # Brightspace has no id for them, but it has a username
                (person,) = people
                name, own_id = person.name, next(filter(None, [person.id, *person.logins]), "")
            work = self._works.add(
                Submission(name or own_id, own_id or name, submission.files, layout=Layout.FOLDERS)
            )
        self._works.put(work)
        return people[0].name if people else f"{name}, who is new to the class"

    def _follow(self, work: Work, submission: Submission) -> str:
        """Put a submission in the place of a student's earlier one. Return any warning."""
        if work.is_newer_than(submission):
            return "This download has an earlier upload of theirs, so the later one stays."
        later = work.followed_by(_with_fuller_name(submission, work.submission))
        is_new = later.upload > work.upload
        if (
            is_new
            and not self._has_solution(later.submission)
            and self._has_solution(work.submission)
        ):
            note = Alert("A later upload had no solution in it, so the earlier one is graded.")
            notes = tuple(dict.fromkeys([*work.submission.notes, note]))
            later = replace(work, submission=work.submission._replace(notes=notes))
        self._works.put(later)
        if later.upload > work.upload and not work.submission.layout.is_course_system:
            return "These files replace earlier ones under this name. Is it the same person?"
        return ""

    def _has_solution(self, submission: Submission) -> bool:
        return any(map(self._is_solution, submission.files))

    def _work_of(self, submission: Submission) -> Work | None:
        """Return the work that a submission's student already has here."""
        if work := self._by_file_names.get(blackboard.title_and_username(submission)):
            return work
        return self._with_same_id(submission) or self._with_same_owner(submission)

    def _with_same_id(self, submission: Submission) -> Work | None:
        for work in self._by_id.get(submission.id, ()):
            kept = work.submission
            if kept.layout is submission.layout is Layout.BLACKBOARD:
                if blackboard.has_receipt(kept) and blackboard.has_receipt(submission):
                    return work
                raise RollholdError(
                    f"Are {quoted(blackboard.title_and_username(submission))} and "
                    f"{quoted(blackboard.title_and_username(kept))} one student? Check the "
                    "downloads with Blackboard's .txt receipts in them, or use --student."
                )
            if is_same_name(kept.student, submission.student):
                return work
            if kept.layout is submission.layout:
                raise RollholdError(
                    f"The id {submission.id} is {quoted(submission.student)} in this download, and "
                    f"{quoted(kept.student)} here. Is it another assignment's download? "
                    f"If they have changed their name, delete work/{work.stem}.json first."
                )
        return None

    def _with_same_owner(self, submission: Submission) -> Work | None:
        """Return a student's work that came by another way, and so has another id."""
        if not submission.layout.is_course_system:
            people, _, doubt, _ = self._everyone.called(submission.id, *submission.aliases)
            student = self._students[people[0].row] if people and people[0].row >= 0 else None
            is_known = student and (student.person or student.submission.layout.is_course_system)
            return self._own_work(student) if is_known and not doubt else None
        people, is_group, doubt, _ = self._roster.owners(submission) if self._roster else Owners()
        student = self._by_person.get(people[0]) if people and not (is_group or doubt) else None
        # Two ids of one course system are two people, whatever their names.
        is_by_hand = student and not student.submission.layout.is_course_system
        return self._own_work(student) if is_by_hand else None

    def _own_work(self, student: Student | None) -> Work | None:
        """Return a student's work, unless it is a group's."""
        if not student or student.is_in_group:
            return None
        works = self._by_id[student.submission.id]
        return next(work for work in works if work.submission is student.submission)


def _with_fuller_name(submission: Submission, kept: Submission) -> Submission:
    """Keep what an earlier Blackboard download said of a student, if this one has no receipt."""
    if submission.layout is not Layout.BLACKBOARD or blackboard.has_receipt(submission):
        return submission
    is_fuller = kept.layout is Layout.BLACKBOARD and len(kept.id) >= len(submission.id)
    return submission._replace(student=kept.student, id=kept.id) if is_fuller else submission
