"""Adds a download to the work that an assignment already has, under the right students."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from rollhold.errors import RollholdError, quoted
from rollhold.grading.assignment.works import Work, Works
from rollhold.grading.downloads.names import is_same_name
from rollhold.grading.downloads.roster import NOBODY, Person, Roster, students_of
from rollhold.grading.downloads.submissions import IsSolution, Layout, Submission
from rollhold.grading.marking.results import Alert, ToDo, Topic


class Joiner:
    """Adds submissions to `works`. `old_gradebook` is as in `Work`, for each newer upload."""

    def __init__(
        self, works: Works, roster: Roster | None, old_gradebook: str, is_solution: IsSolution
    ) -> None:
        self._is_solution = is_solution
        self._works, self._roster, self._old_gradebook = works, roster, old_gradebook
        self._by_id: dict[str, list[Work]] = defaultdict(list)
        for work in works:
            self._by_id[work.submission.id].append(work)
        # Everyone whom a name may mean: those who have work here, and the rest of the gradebook.
        self._students = students_of([work.submission for work in works], roster)
        present = {student.person for student in self._students}
        people = [
            Person(
                at,
                each.name,
                each.id,
                (*each.submission.aliases, *(each.person.logins if each.person else ())),
            )
            for at, each in enumerate(self._students)
        ]
        absent = [p for p in roster.people if p not in present] if roster else []
        # A person's row is their place in `_students`, or is below 0 if they have no work yet.
        self._everyone = Roster([*people, *(p._replace(row=-1 - p.row) for p in absent)])

    def add(self, submissions: list[Submission]) -> Iterator[ToDo]:
        """Add a download's submissions. Yield any warnings about them."""
        if submissions[1:] and not any(map(self._has_solution, submissions)):
            raise RollholdError(
                "Nobody in this download has a solution. Is it another assignment's?"
            )
        joined = set[str]()
        for submission in submissions:
            work = self._with_same_id(submission)
            if not work and not submission.layout.is_course_system:
                work = self._with_same_name(submission)
                submission = _as_part_of(work, submission) if work else submission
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
        """Return whose a lone folder or file is, if the names in it leave no doubt."""
        if not submission.aliases:
            return None
        people, _, doubt, _ = self._everyone.called(*submission.aliases)
        if people and not doubt:
            return people[0].id or people[0].name
        # In a class of folders, one more folder is one more student.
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
        if student and not student.is_in_group and (work := self._with_same_id(student.submission)):
            work = work.followed_by(_as_part_of(work, submission), "")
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
        later = work.followed_by(submission, self._old_gradebook)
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
        if later.upload > work.upload and not submission.layout.is_course_system:
            return "These files replace earlier ones under this name. Is it the same person?"
        return ""

    def _has_solution(self, submission: Submission) -> bool:
        return any(map(self._is_solution, submission.files))

    def _with_same_id(self, submission: Submission) -> Work | None:
        for work in self._by_id.get(submission.id, ()):
            kept = work.submission
            # Blackboard's ids are usernames, which stand in for the name if there is no receipt.
            if (
                is_same_name(kept.student, submission.student)
                or kept.layout is submission.layout is Layout.BLACKBOARD
            ):
                return work
            if kept.layout is submission.layout:
                raise RollholdError(
                    f"The id {submission.id} is {quoted(submission.student)} in this download, and "
                    f"{quoted(kept.student)} here. Is it another assignment's download? "
                    f"If they have changed their name, delete work/{work.stem}.json first."
                )
        return None

    def _with_same_name(self, submission: Submission) -> Work | None:
        """Return the work from a course system whose student a folder is named after."""
        people, _, doubt, _ = self._everyone.called(submission.id, *submission.aliases)
        student = self._students[people[0].row] if people and people[0].row >= 0 else None
        if (
            student
            and student.submission.layout.is_course_system
            and not (doubt or student.is_in_group)
        ):
            return self._with_same_id(student.submission)
        return None


def _as_part_of(work: Work, submission: Submission) -> Submission:
    """Put files that came by another way in place of a student's own. Their lateness stays."""
    return work.submission._replace(files=submission.files, notes=submission.notes)
