"""Turns a download into uploads: those of its submissions that an assignment does not have yet."""

import re
from collections import defaultdict
from collections.abc import Sequence

from rollhold.errors import RollholdError, quoted
from rollhold.grading.assignment.stored import FORMAT
from rollhold.grading.assignment.work_folder import WorkFolder
from rollhold.grading.downloads.files import File, digest_of
from rollhold.grading.downloads.folders import named_after
from rollhold.grading.downloads.names import personal_words, stem_of, words_in
from rollhold.grading.downloads.owners import Student
from rollhold.grading.downloads.roster import Person, Roster
from rollhold.grading.downloads.submissions import IsSolution, Layout, Sender, Submission
from rollhold.grading.downloads.uploads import StoredFile, Upload
from rollhold.grading.results import ToDo, Topic
from rollhold.system.files import safe_stem

_SENT_ALONE = re.compile("(?i)gui|cover")  # the window or the cover page may come by itself
_IS_EARLIER = "This download has an earlier upload of theirs, so the later one stays."


class Import:
    """One download on its way into `work`. Nothing is written until `store` is called."""

    def __init__(self, work: WorkFolder, is_solution: IsSolution) -> None:
        self._work, self._is_solution = work, is_solution
        self._earlier: dict[str, list[Upload]] = defaultdict(list)
        for upload in sorted(work.uploads, key=lambda upload: upload.number):
            self._earlier[upload.sender.label].append(upload)
        self._new: list[tuple[Upload, list[File]]] = []
        self._known: list[tuple[Upload, list[File]]] = []
        self.warnings: list[ToDo] = []

    @property
    def uploads(self) -> list[Upload]:
        return [upload for upload, _ in self._new]

    def refuse_another_assignments(self, submissions: Sequence[Submission]) -> None:
        files = [file for each in submissions for file in each.files if not file.is_folder]
        is_addition = len(submissions) == 1 and all(_SENT_ALONE.search(f.name) for f in files)
        if not (is_addition or any(map(self._is_solution, files))):
            if len(submissions) == 1:
                raise RollholdError("There is no solution in this. Is it another assignment's?")
            raise RollholdError(
                "Nobody in this download has a solution. Is it another assignment's?"
            )
        known = {(u.sender.layout, u.sender.id): u.sender for u in self._work.uploads}
        clashes = [
            (new.label, old.label)
            for new, *_ in submissions
            if new.layout.is_course_system and not self._earlier[new.label]
            if (old := known.get((new.layout, new.id))) and new.may_differ_from(old)
        ]
        if len(clashes) == len(submissions):
            raise RollholdError(
                f"Are {' and '.join(map(quoted, clashes[0]))} one student? If so, add the files "
                "with --student. If not, this may be another assignment's download."
            )

    def add(self, submission: Submission, number: int, download: str) -> None:
        """Make an upload of a submission, unless an earlier download has brought it."""
        sender, files, late, time, notes, reply_names = submission
        earlier, digest = self._earlier[sender.label], digest_of(files)
        last = earlier[-1] if earlier else None
        order = max((file.order for file in files), default=0)
        # The teacher may add an earlier file by hand again, to go back to it.
        if last and sender.layout is not Layout.SINGLE and order <= last.order:
            if digest == last.digests[-1]:
                self._known.append((last, files))
                return
            if order < last.order or any(digest in upload.digests for upload in earlier):
                self._warn(_IS_EARLIER, sender)
                return
        if last and sender.layout in (Layout.FOLDERS, Layout.SECTIONS):
            self._warn(
                f"New files have come as {quoted(sender.label)}. Are they the same student's?",
                sender,
            )
        if last and not any(map(self._is_solution, files)):
            solutions = {f.key for f in self._work.work_of(earlier).files if self._is_solution(f)}
            why = "it has no solution in it, so the earlier one is graded"
            files = [f._replace(refusal=why) if f.key in solutions else f for f in files]
        listed = [StoredFile(file.path, file.order, file.refusal) for file in files]
        upload = Upload(FORMAT, "", number, download, sender, listed, [digest], late, time)
        upload.notes, upload.reply_names = notes, reply_names
        upload.earlier_time = (last.time or last.earlier_time) if last else None
        self._new.append((upload, files))

    def drop_repeats(self, students: Sequence[Student]) -> bool:
        """Leave out a folder whose files its student has had by another way. Return if any was."""
        repeats = [
            last
            for *earlier, last in (student.uploads for student in students)
            if not last.folder and last.sender.layout in (Layout.FOLDERS, Layout.SECTIONS)
            if any(last.digests[0] in upload.digests for upload in earlier)
        ]
        self._new = [(upload, files) for upload, files in self._new if upload not in repeats]
        return bool(repeats)

    def store(self, students: Sequence[Student]) -> None:
        """Write each new upload into the folder that its student has, or else into a new one."""
        homes = {label: own[-1].folder for label, own in self._earlier.items() if own}
        for student in students:
            first, last = student.uploads[0], student.uploads[-1]
            if first.folder and not student.is_in_group:
                homes.setdefault(last.sender.label, first.folder)
        taken, used = self._work.folder_names(), set[str]()
        for upload, files in self._new:
            sender, upload.folder = upload.sender, homes.get(upload.sender.label, "")
            if not upload.folder or upload.folder in used:
                upload.folder = safe_stem([sender.name, sender.id[:20]], taken)
            used.add(upload.folder)
            self._work.store(upload, files)
        for upload, files in self._known:
            self._work.store_attachments(upload, files)

    def _warn(self, text: str, sender: Sender) -> None:
        self.warnings.append(ToDo(Topic.FILES, text, sender.name, sender.id))


def sender_called(name: str, everyone: Roster) -> Sender:
    """Return the sender for files that the teacher says are this student's."""
    found, advice = everyone.called(name), "Give --student their whole name, login or id."
    if len(found) == 1:
        return _by_hand(found[0])
    if found:
        choices = " or ".join(map(everyone.sure_name, found))
        raise RollholdError(f"{len(found)} people are called {quoted(name)}. Write {choices}.")
    near = everyone.nearest(name)
    if everyone.people or any(name.casefold() in words_in(person.name) for person in near):
        guess = f" Is it {near[0].name}?" if len(near) == 1 else ""
        raise RollholdError(f"Who is {quoted(name)}?{guess} {advice}")
    return Sender(Layout.SINGLE, name, name)


def sender_named_in(
    submission: Submission, everyone: Roster, is_solution: IsSolution, may_be_new: bool
) -> Sender | None:
    """Return the one student after whom a lone folder or file is named, if there is no doubt."""
    named: dict[File, set[Sender]] = {}
    for file in submission.files:
        parts = (*submission.sender.aliases, *file.path[:-1], stem_of(file.name))
        names = [name for name in parts if personal_words(name)]
        named[file] = {_by_hand(p) for name in names for p in everyone.borne_by(named_after(name))}
        if may_be_new and is_solution(file) and not named[file]:
            named[file] = {Sender(Layout.SINGLE, name, name) for name in names}
    senders = set[Sender]().union(*named.values())
    # A solution that lies outside the named folder may be anybody's.
    if len(senders) == 1 and all(named[file] for file in named if is_solution(file)):
        return senders.pop()
    return None


def _by_hand(person: Person) -> Sender:
    return Sender(Layout.SINGLE, person.name or person.any_id, person.any_id)
