"""Works out what each of the desk's screens shows."""

from collections.abc import Iterator

from msgspec.structs import replace

from rollhold.app.desk.requests import LARGEST_FILE, Address
from rollhold.app.desk.views import (
    Choice,
    ClassView,
    Entry,
    Kind,
    Offer,
    OtherFile,
    Owner,
    PairView,
    Published,
    Screen,
    State,
    StudentView,
)
from rollhold.app.final_grades import FinalGrades, Marked
from rollhold.grading.downloads.files import ATTACHMENTS, File
from rollhold.grading.listings import Listing
from rollhold.grading.marking.desk_marks import CommonRuling, Deduction, OwnMarks, Penalty, Shared
from rollhold.grading.marking.marks import DAYS_LATE, EXTENSION
from rollhold.grading.marking.rubric import short_hash
from rollhold.grading.marking.to_do import in_report, unseen
from rollhold.grading.results import Report, ToDo, Topic, labels_for

DIGITS = 9  # so many deductions have a key of their own


def student_key(who: tuple[str, str]) -> str:
    """Return what stands for a student in a screen's address."""
    return short_hash(*who)


def listings_at_desk(final: FinalGrades, at: int, also: str = "") -> list[Listing]:
    """Return the source that the teacher sees, which is their own copy once they have mended it."""
    marked = final.student(at)
    listings = list((marked.checked.mended or marked.checked.report).listings)
    wanted = {also, *(each.path for each in marked.own.comments)} - {e.path for e in listings}
    files = (file for file in final.work.works[at].files if file.full_name in wanted)
    return listings + [Listing(f.full_name, f.text) for f in files if kind_of(f) is Kind.TEXT]


def shown_for(marked: Marked) -> str:
    return short_hash(marked.basis.files, marked.basis.mended, marked.checked.is_waiting)


def kind_of(file: File) -> Kind:
    if file.refusal:
        return Kind.ABSENT
    if file.ends_in(".pdf"):
        return Kind.PDF
    if file.ends_in(".png", ".jpg", ".jpeg"):
        return Kind.PICTURE
    is_text = not file.ends_in(*ATTACHMENTS) and len(file.data) <= LARGEST_FILE
    return (
        Kind.TEXT if is_text and (b"\0" not in file.data or "\0" not in file.text) else Kind.OTHER
    )


class Screens:
    """The screens of one class."""

    def __init__(self, final: FinalGrades) -> None:
        self._final, everyone = final, final.course.owners.everyone
        self._labels = labels_for([student.who for student in final.students])
        self._keys = [student_key(student.who) for student in final.students]
        self.places = {key: at for at, key in enumerate(self._keys)}
        self._entries: dict[int, tuple[Marked, Entry]] = {}
        self._owners: dict[tuple[str, str], list[Owner]] = {}
        for student, question in final.course.questions():
            owner = Owner(question, list(map(everyone.sure_name, question.suggested)))
            self._owners.setdefault(student.who, []).append(owner)
        known = (student.person for student in final.students if student.person)
        people = dict.fromkeys([*everyone.people, *known]) if self._owners else {}
        self._people = sorted(map(everyone.sure_name, people))

    def screen(self, address: Address, published: Published | None) -> Screen:
        """Return the screen at an address, or the class's if there is none such."""
        final, at = self._final, self.places.get(address.student)
        view: StudentView | ClassView | PairView | None = None
        if at is not None:
            view = self._pair(address) if address.beside else self._student(at, address.file)
        if not view:
            address, at, view = Address(), None, self._class(published)
        title = f"{final.settings.handout.game.title()}: {final.folder.resolve().name}"
        rest = self._offers(), final.book.rubric.parts, self._people, self.next_to_mark(at)
        return Screen(address, title, self.entries(), *rest, view)

    def entries(self) -> list[Entry]:
        entries, seen = [], None
        for at, key in enumerate(self._keys):
            marked = self._final.student(at)
            if at not in self._entries or self._entries[at][0] is not marked:
                seen = self._final.seen() if seen is None else seen
                report = marked.report
                state = _state_of(marked, _to_do(marked, seen), report.who in self._owners)
                self._entries[at] = (
                    marked,
                    Entry(key, self._labels[report.who], state, report.final[0]),
                )
            entries.append(self._entries[at][1])
        return entries

    def next_to_mark(self, after: int | None) -> str:
        """Return the key of the next student who is not done, going round the class."""
        entries = self.entries()
        others = entries if after is None else entries[after + 1 :] + entries[:after]
        return next((each.key for each in others if each.state is not State.DONE), "")

    def key_for_work(self, label: str) -> str:
        """Return the key of the student who has some work, if anyone has."""
        for key, student in zip(self._keys, self._final.students, strict=True):
            if any(upload.sender.label == label for upload in student.uploads):
                return key
        return ""

    def _offers(self) -> list[Offer]:
        rubric, users = self._final.book.rubric, self._final.book.users()
        return [
            Offer(
                each,
                n if n <= DIGITS else None,
                rubric.part_of(each),
                users[name],
                rubric.first.get(name),
            )
            for n, (name, each) in enumerate(rubric.deductions.items(), start=1)
        ]

    def _student(self, at: int, also: str) -> StudentView:
        final, marked, rubric = self._final, self._final.student(at), self._final.book.rubric
        own, checked, work = marked.own, marked.checked, final.work.works[at]
        shown, listings = checked.mended or checked.report, listings_at_desk(final, at, also)
        report = checked.report._replace(listings=listings, errors=shown.errors)
        done = rubric.as_done(own)
        marks = replace(rubric.marks_of(done), doubt=marked.basis.marks.doubt)
        report = final.with_marks(at, report, done, marks)
        used, paths = {each.deduction for each in own.comments}, {each.path for each in listings}
        has = {Penalty.COMPILING: not report.compiles, Penalty.LATENESS: report.late}
        return StudentView(
            key=self._keys[at],
            shown=shown_for(marked),
            state=self.entries()[at].state,
            report=report._replace(student=self._labels[report.who]),
            by_hand=list(rubric.by_hand),
            marked=marked.basis.marks.numbers,
            penalties={
                each: each in own.waived for each in Penalty if has[each] or each in own.waived
            },
            has_due_date=bool(final.settings.policy.due),
            to_do=_to_do(marked, final.seen()),
            hints=[each for each in shown.hints if each.style in rubric.deductions.keys() - used],
            sharing=self._sharing(report),
            boxes=[(check, check.name not in own.unmet) for check in final.settings.boxes],
            versions=self._versions(marked),
            owner=next(iter(self._owners.get(report.who, [])), None),
            team=[final.students[other].name for other in final.work.team_of(at) if other != at],
            folder=final.course.work.path_of(final.students[at].uploads[-1]),
            others=[
                OtherFile(f.full_name, kind_of(f)) for f in work.files if f.full_name not in paths
            ],
        )

    def _sharing(self, report: Report) -> dict[str, int]:
        everyone = [self._final.student(at).report.results for at in range(len(self._keys))]
        return {
            result.check.name: sum(others[place].detail == result.detail for others in everyone)
            for place, result in enumerate(report.results)
            if result.detail
        }

    def _versions(self, marked: Marked) -> list[Choice]:
        versions = marked.versions if len(marked.versions) > 1 else []
        return [Choice(source, list(self._in_words(own))) for source, own in versions]

    def _in_words(self, own: OwnMarks) -> Iterator[str]:
        """Yield a line for each thing in one version of a student's marks."""
        rubric = self._final.book.rubric
        for column, number in rubric.marks_of(own).numbers.items():
            yield f"{column.replace('_', ' ').capitalize()}: {number:g}"
        for comment, remark in zip(own.comments, rubric.remarks(own, []), strict=True):
            place = f"Line {comment.line}: " if comment.line else ""
            yield f"{place}{remark.words} ({remark.points:g} off)"
        yield from (f"{each.check} gets {each.points:g}: {each.reason}" for each in own.rulings)
        yield from (f"{name} is not ticked" for name in own.unmet)
        yield from (f"The penalty for {penalty} is waived" for penalty in own.waived)
        if own.comment:
            yield f"Comment: {own.comment}"

    def _class(self, published: Published | None) -> ClassView:
        final = self._final
        graded = final.outcome().graded.with_warnings(published.warnings if published else [])
        disputes = {
            name: [
                Choice(f"version {n}", [_shared_in_words(each)])
                for n, each in enumerate(versions, 1)
            ]
            for name, versions in final.book.rubric.disputed.items()
        }
        waiting = sum(entry.state is State.WAITING for entry in self.entries())
        return ClassView(graded, waiting, self._owners, disputes, published)

    def _pair(self, address: Address) -> PairView | None:
        for group in self._final.alike():
            by_key = {student_key(report.who): report for report in group}
            if address.student in by_key and address.beside in by_key:
                return PairView(
                    (by_key[address.student], by_key[address.beside]), group, self._labels
                )
        return None


def _to_do(marked: Marked, seen: set[tuple[str, str, str]]) -> list[ToDo]:
    return unseen([*in_report(marked.report), *marked.warnings], seen)


def _state_of(marked: Marked, to_do: list[ToDo], is_in_question: bool) -> State:
    if marked.checked.is_waiting:
        return State.WAITING
    if marked.report.grade and set(marked.report.grade.missing) - {DAYS_LATE, EXTENSION}:
        return State.TO_MARK
    is_open = any(not item.is_notice or item.topic is Topic.COMPILING for item in to_do)
    return State.NEEDS_YOU if is_open or is_in_question else State.DONE


def _shared_in_words(shared: Shared) -> str:
    match shared:
        case Deduction():
            return f"{shared.words} ({shared.points:g} off)"
        case CommonRuling(ruling=ruling):
            return f"{ruling.check} gets {ruling.points:g}: {ruling.reason}"
    return shared.text
