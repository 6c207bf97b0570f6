"""Settles whose each upload is. Where that is not certain, it asks the teacher.

Work joins a person only if the course system says whose it is, if it bears their whole name, login
or id, or if the teacher has said so. Nothing after this step looks at a name in a download.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rollhold.errors import quoted
from rollhold.grading.downloads.names import run_together, spellings, words_in
from rollhold.grading.downloads.roster import Person, Roster
from rollhold.grading.downloads.submissions import Layout, Sender
from rollhold.grading.downloads.uploads import Upload, last_with_source

NOBODY = "nobody"  # the answer for work that is no student's
AS_IS = "as is"  # for the work of someone who is not in the gradebook


class Question(NamedTuple):
    """Asks whose some work is."""

    work: str  # its sender's label
    why: str
    suggested: Sequence[Person] = ()


class Student(NamedTuple):
    """Someone who gets a grade, and the uploads that it is for, from the first to the last."""

    name: str
    id: str
    uploads: Sequence[Upload]
    person: Person | None  # None while it is not known whose the work is
    is_in_group: bool = False
    is_answered: bool = False  # the id is that of work which the teacher has said is theirs

    @property
    def who(self) -> tuple[str, str]:
        return self.name, self.id

    @property
    def work(self) -> str:
        """The label of their first work, or "" if that could also be somebody else's."""
        return "" if self.is_in_group or self.is_answered else self.uploads[0].sender.label

    @property
    def handed_in(self) -> Upload:
        """The upload that says if the work was late. An email or a cover page changes nothing."""
        official = [upload for upload in self.uploads if upload.sender.layout.is_course_system]
        return last_with_source(official or self.uploads[:1])


class _Claim(NamedTuple):
    """The people whose work a sender's is, and any doubt about that."""

    people: Sequence[Person] = ()
    is_group: bool = False
    why: str = ""
    suggested: Sequence[Person] = ()


class Owners:
    """The students of some uploads. `answers` has what the teacher has said of each label."""

    def __init__(
        self, uploads: Sequence[Upload], gradebook: Roster | None, answers: Mapping[str, str]
    ) -> None:
        self._gradebook, self._answers = gradebook, answers
        self.everyone = Roster(gradebook.people if gradebook else ())
        self._uploads: dict[str, list[Upload]] = defaultdict(list)
        for upload in sorted(uploads, key=lambda upload: upload.number):
            self._uploads[upload.sender.label].append(upload)
        self._claims: dict[Sender, _Claim] = {}
        self._by_id: dict[tuple[Layout, str], Sender] = {}

        # Each kind of sender may be named after someone whom the kinds before it have brought in.
        senders = [_fullest_sender(own) for own in self._uploads.values()]
        others = [sender for sender in senders if not answers.get(sender.label)]
        self.has_class_list = bool(gradebook) or any(s.layout.is_course_system for s in senders)
        for kind, claim_of in (
            ([s for s in others if s.layout.is_course_system], self._by_course_system),
            ([s for s in others if s.layout in (Layout.FOLDERS, Layout.SECTIONS)], self._by_name),
            ([s for s in senders if answers.get(s.label)], self._by_answer),
            ([s for s in others if s.layout is Layout.SINGLE], self._by_name),
        ):
            for sender in kind:
                self._claims[sender] = claim_of(sender)
            self._doubt_rivals()
            for sender in kind:
                self._learn(sender)

        claims = self._claims.items()
        self.questions = [Question(s.label, c.why, c.suggested) for s, c in claims if c.why]
        self.students = sorted(self._students(), key=lambda each: (each.name.casefold(), each.id))

    @property
    def absent(self) -> list[Person]:
        """The people of the gradebook who have no work, and to whom no question points."""
        present = {p for claim in self._claims.values() for p in (*claim.people, *claim.suggested)}
        return [person for person in self.everyone.people if person not in present]

    def _by_course_system(self, sender: Sender) -> _Claim:
        book, first = self._gradebook, self._by_id.setdefault((sender.layout, sender.id), sender)
        if book and (claim := _in_gradebook(sender, book)):
            return claim
        if sender.may_differ_from(first):
            why = f"It has the same id as {quoted(first.label)}."
            return _Claim(why=why, suggested=self._claims[first].people)
        return _Claim([Person(None, first.name, first.id)])

    def _by_name(self, sender: Sender) -> _Claim:
        if found := self.everyone.borne_by(sender):
            return _only(found)
        if self.has_class_list and (self._gradebook or sender.layout is not Layout.SINGLE):
            why = "It does not bear anyone's whole name, login or id."
            return _Claim(why=why, suggested=self.everyone.nearest(sender.name))
        return _Claim([Person(None, sender.name, sender.id)])

    def _by_answer(self, sender: Sender) -> _Claim:
        answer, people = self._answers[sender.label], list[Person]()
        if answer.casefold() == NOBODY:
            return _Claim()
        if answer.casefold() == AS_IS:
            return _Claim([Person(None, sender.name, sender.id)])
        for name in filter(None, map(str.strip, answer.split(";"))):
            found = self.everyone.called(name)
            if len(found) > 1:
                why = f"Your answer {quoted(name)} fits {len(found)} people, so give a login or id."
                return _Claim(why=why, suggested=found)
            if self._gradebook and not found:
                why = f"Your answer {quoted(name)} is nobody in the gradebook."
                return _Claim(why=why, suggested=self.everyone.nearest(name))
            people += found or [Person(None, name)]
        return _Claim(list(dict.fromkeys(people)), is_group=len(people) > 1)

    def _doubt_rivals(self) -> None:
        """Ask about two submissions that fit one person, where they look like two people's."""
        claimants = defaultdict(list)
        for sender, claim in self._claims.items():
            if claim.people and not claim.is_group:
                claimants[claim.people[0]].append(sender)
        for person, senders in claimants.items():
            for sender in senders:
                rivals = [other for other in senders if self._are_rivals(sender, other)]
                if rivals and not self._answers.get(sender.label):
                    why = f"It fits the same person as {quoted(rivals[0].label)} does."
                    self._claims[sender] = _Claim(why=why, suggested=[person])

    def _are_rivals(self, one: Sender, other: Sender) -> bool:
        """Whether two senders have two ids in one course system, or came in one download."""
        if one.layout is not other.layout or one.id == other.id:
            return False
        imports = [{upload.number for upload in self._uploads[s.label]} for s in (one, other)]
        return one.layout.is_course_system or not imports[0].isdisjoint(imports[1])

    def _learn(self, sender: Sender) -> None:
        """Let the teacher call a person by what their own work is called."""
        people, is_group, *_ = self._claims[sender]
        if people and not is_group:
            self.everyone.learn(people[0], people[0].name, sender.id)

    def _students(self) -> list[Student]:
        students, senders_of = [], defaultdict[Person, list[Sender]](list)
        for sender, claim in self._claims.items():
            for person in claim.people:
                senders_of[person].append(sender)
        for person, senders in senders_of.items():
            own = [sender for sender in senders if not self._claims[sender].is_group]
            own.sort(
                key=lambda s: (not s.layout.is_course_system, self._uploads[s.label][0].number)
            )
            is_in_group = len(own) < len(senders)
            own_id = person.any_id if is_in_group else own[0].id
            name = person.name or (own_id if is_in_group else own[0].name)
            uploads = [upload for sender in senders for upload in self._uploads[sender.label]]
            uploads.sort(key=lambda upload: (upload.number, upload.sender in own))
            is_answered = not is_in_group and bool(self._answers.get(own[0].label))
            students.append(Student(name, own_id, uploads, person, is_in_group, is_answered))
        taken = {student.who for student in students}
        for sender, claim in self._claims.items():
            if claim.why and not claim.people:
                own_id = sender.label if (sender.name, sender.id) in taken else sender.id
                taken.add((sender.name, own_id))
                students.append(Student(sender.name, own_id, self._uploads[sender.label], None))
        return students


def _in_gradebook(sender: Sender, book: Roster) -> _Claim | None:
    """Find a course system's sender in a gradebook. Return None if they plainly have no row."""
    by_name = book.named(sender.name)
    if not book.has_ids_of(sender.layout):
        if found := by_name or book.called(sender.name):
            return _only(found)
        return _Claim(
            why="Nobody in the gradebook has this name.", suggested=book.nearest(sender.name)
        )
    by_id = book.with_id(sender.id, *sender.aliases)
    if len(by_id) == 1 and by_id[0] in by_name:
        return _Claim(by_id)
    if sender.layout is Layout.MOODLE and (members := book.in_group(sender.name)):
        return _Claim(members, is_group=True)
    if len(by_id) != 1:
        return _only(by_id) if by_id else None
    # Moodle gives a group a number that is some participant's too, so the name must fit as well.
    # It may put the group's name in front of the person's, or hide the person's altogether.
    has_name = set(words_in(by_id[0].name)) <= set(words_in(sender.name))
    if by_name or (sender.layout is Layout.MOODLE and not has_name):
        why = f"Its id is that of {by_id[0].name}, but its name is not."
        return _Claim(why=why, suggested=by_name or by_id)
    in_ascii = spellings(by_id[0].name.encode("ascii", "ignore").decode())
    if sender.layout is Layout.CANVAS and run_together(sender.name) not in in_ascii:
        why = "This looks like group work, for which Canvas names only one member. Name them all."
        return _Claim(by_id, why=why, suggested=by_id)
    return _Claim(by_id)


def _only(people: list[Person]) -> _Claim:
    if len(people) > 1:
        return _Claim(why=f"{len(people)} people fit.", suggested=people)
    return _Claim(people)


def _fullest_sender(uploads: Sequence[Upload]) -> Sender:
    """Return the most that any download has said of one sender. Blackboard's may say little."""
    senders = (upload.sender for upload in reversed(uploads))
    return max(senders, key=lambda sender: (sender.name != sender.id, len(sender.id)))
