"""The people of a class, and which of them handed in each submission."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from rollhold.games.words import listed
from rollhold.grading.downloads.names import first_name_first, is_same_name, spellings, words_in
from rollhold.grading.downloads.submissions import Layout, Submission

NOBODY = "Nobody in the gradebook fits."


class Person(NamedTuple):
    """One row of a gradebook."""

    row: int
    name: str
    id: str = ""  # the one that the same course system's downloads have
    logins: tuple[str, ...] = ()  # usernames and other ids, which a folder may be named by
    groups: tuple[str, ...] = ()
    time: datetime | None = None  # when they handed in, if the gradebook says
    late: bool = False  # it says so, in so many words
    lacks_time: bool = False  # it has times, but none for this person's latest upload
    has_extension: bool = False
    is_draft: bool = False  # they have uploaded their work, but not submitted it


class Owners(NamedTuple):
    """Whose a submission is."""

    people: Sequence[Person] = ()  # there are several for a group's
    is_group: bool = False
    doubt: str = ""  # why there are none, or why the one should be looked at
    candidates: Sequence[Person] = ()  # if there are none because several fit


class Student(NamedTuple):
    """Someone who gets a grade, and the work that it is for."""

    name: str
    id: str
    submission: Submission
    person: Person | None = None
    is_in_group: bool = False
    doubt: str = ""
    candidates: Sequence[Person] = ()

    @property
    def time(self) -> datetime | None:
        """When the work was handed in, if the download or the gradebook says."""
        return self.submission.time or (self.person.time if self.person else None)

    @property
    def is_called_late(self) -> bool:
        return self.submission.late or bool(self.person and self.person.late)


class Roster:
    """Finds people by their ids and names. `system` is the one whose ids they have, if known."""

    def __init__(self, people: Sequence[Person], system: Layout | None = None) -> None:
        self.people, self.system = people, system
        self._ids = _index((person.id.casefold(), person) for person in people)
        self._logins = _index((_key(key), p) for p in people for key in (p.id, *p.logins))
        self._names = _index((key, p) for p in people for key in spellings(p.name))
        self._words = _index((word, p) for p in people for word in words_in(p.name))
        self._groups = _index((_key(group), p) for p in people for group in p.groups)

    def owners(self, submission: Submission) -> Owners:
        """Find whose a submission is. If that is unclear, it is nobody's."""
        name, layout = submission.student, submission.layout
        if not layout.is_course_system:
            return self.called(submission.id, name, *submission.aliases)
        has_ids = self._ids and self.system in (layout, None) and layout is not Layout.BRIGHTSPACE
        ids = [submission.id, *submission.aliases] if has_ids else []
        by_id = [person for each in ids for person in self._ids.get(each.casefold(), [])]
        by_name = self._names.get(_key(name), [])
        if layout is Layout.MOODLE and not set(by_id) & set(by_name):
            # A group's number may be some other participant's too, so the name must fit.
            if members := self._groups.get(_key(name)):
                return Owners(members, is_group=True)
            if by_id and not _is_within(by_id[0].name, name):
                return Owners(
                    doubt=f"The gradebook has {by_id[0].name} for this number, and no such group."
                )
        if not has_ids:
            return self._by_name([name]) if by_name else _one_of(self._logins.get(_key(name), []))
        if by_id and by_name and by_id[0] not in by_name:
            return Owners(doubt=f"The id is that of {by_id[0].name}, and the name is another's.")
        return _one_of(by_id)

    def called(self, *names: str) -> Owners:
        """Find the one person who is meant by any of these names, usernames or ids."""
        keys = list(map(_key, names))
        by_id = self._ids.get(names[0].casefold(), [])
        if by_id and names[0].isdigit():
            return _one_of(by_id)
        by_login = [person for key in keys for person in self._logins.get(key, [])]
        by_name = self._by_name(names)
        fitting = {*by_name.people, *by_name.candidates}
        if by_login:
            # A username picks between people who have the same name. But if it is one person's
            # username and another's name, both fit, and the owner is unclear.
            return _one_of(by_login if fitting & set(by_login) else [*by_login, *fitting])
        if fitting:
            return by_name
        owners = _one_of([person for key in keys for person in self._words.get(key, [])])
        if owners.people:
            doubt = f"This was taken for {owners.people[0].name}, by a part of the name."
            return owners._replace(doubt=doubt)
        return owners

    def _by_name(self, names: Sequence[str]) -> Owners:
        """Find someone by their whole name. Li Yang may be Yang Li, or somebody else."""
        keys = [key for name in names for key in sorted(spellings(name))]
        owners = _one_of([person for key in keys for person in self._names.get(key, [])])
        for person in owners.people:
            is_run_together = len(words_in(person.name)) == 1  # as Canvas writes it
            if not (
                is_run_together or any(_usual_orders(n) & _usual_orders(person.name) for n in names)
            ):
                return owners._replace(
                    doubt="The name came in the other order. Is it the same person?"
                )
        return owners


def absent_from(students: Sequence[Student], roster: Roster | None) -> list[Person]:
    """Return the people of a roster who are none of these students."""
    present = {student.person for student in students}
    return [person for person in roster.people if person not in present] if roster else []


def students_of(submissions: Sequence[Submission], roster: Roster | None) -> list[Student]:
    """Return a student for each submission, or for each member if it is a group's."""
    found = [(each, roster.owners(each) if roster else Owners()) for each in submissions]
    claims = Counter((p, owners.is_group) for _, owners in found for p in owners.people)
    students = []
    for submission, (people, is_group, doubt, candidates) in found:
        as_named = Student(
            submission.student, submission.id, submission, None, False, doubt, candidates
        )
        if twice := [person.name for person in people if claims[person, is_group] > 1]:
            why = f"Another submission also fits {listed(twice)}, so neither gets that row."
            students.append(as_named._replace(doubt=why, candidates=people))
        elif is_group:
            members = (p for p in people if not claims[p, False])  # their own work comes first
            students += [
                Student(p.name or p.id, p.id, submission, p, is_in_group=True) for p in members
            ]
        elif people:
            students.append(
                as_named._replace(name=people[0].name or as_named.name, person=people[0])
            )
        else:
            students.append(as_named)
    return students


def _usual_orders(name: str) -> set[str]:
    """Return a name's key. "Doe, Jane" also gives that of "Jane Doe"."""
    return {_key(name), first_name_first(name)}


def _key(name: str) -> str:
    return "".join(words_in(name))


def _index(pairs: Iterable[tuple[str, Person]]) -> dict[str, list[Person]]:
    index = defaultdict(list)
    for key, person in dict.fromkeys(pairs):
        if key:
            index[key].append(person)
    return dict(index)


def _one_of(people: Sequence[Person]) -> Owners:
    people = list(dict.fromkeys(people))
    if len(people) > 1:
        return Owners(doubt=f"{len(people)} people fit.", candidates=people)
    return Owners(people) if people else Owners(doubt=NOBODY)


def _is_within(name: str, longer: str) -> bool:
    """Whether a folder's name has all of a person's. Moodle may put a group's name in front.

    When names are hidden from the teacher, the gradebook has none.
    """
    return is_same_name(name, longer) or set(words_in(name)) <= set(words_in(longer))
