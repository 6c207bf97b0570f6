"""Downloads that a teacher or a script has laid out: a folder, an archive or a file for each."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from functools import cached_property

from rollhold.grading.downloads.files import ARCHIVE, File
from rollhold.grading.downloads.names import (
    is_section,
    oldness,
    personal_words,
    stem_of,
    words_in,
)
from rollhold.grading.downloads.submissions import Download, IsSolution, Layout, Sender, Submission

# Matches the ways in which code uses another file: an import, `extends X`, `new X(` or `X.y`. A
# file's name on its own, as in a comment, does not count.
_USE = re.compile(rb"(?m)^[ \t]*(?:import|from) (\w+)|\bextends (\w+)|\bnew (\w+)\(|\b(\w+)\.\w")


class Folder:
    """The files of one folder, sorted by the entry at its top that each belongs to."""

    def __init__(self, files: Sequence[File], is_solution: IsSolution) -> None:
        self._is_solution = is_solution
        self.wrappers: list[str] = []  # the folders round it that hold nothing else
        while len({file.path[0] for file in files}) == 1 and any(file.path[1:] for file in files):
            self.wrappers.append(ARCHIVE.sub("", files[0].path[0]))
            files = [file.from_below() for file in files if file.path[1:]]
        self.inner: dict[str, list[File]] = defaultdict(list)  # each folder or archive
        self.loose: list[File] = []
        for file in files:
            if file.path[1:] or file.is_folder or _is_unopened_archive(file):
                self.inner[ARCHIVE.sub("", file.path[0])].append(file)
            else:
                self.loose.append(file)
        self._solved = {name for name, own in self.inner.items() if any(map(is_solution, own))}
        self._solutions = list(filter(is_solution, self.loose))

    @property
    def personal(self) -> list[str]:
        """The inner folders whose names may be people's."""
        # Bin is a person's name, and bin is a build's folder.
        return [name for name in self.inner if personal_words(name) and name != "bin"]

    @property
    def personal_solved(self) -> list[str]:
        return [name for name in self.personal if name in self._solved]

    @property
    def has_own_solution(self) -> bool:
        """Whether it has a solution where one student would put it, such as src/Pig.java."""
        is_plain = (not personal_words(stem_of(file.name)) for file in self._solutions)
        return any(is_plain) or bool(self._solved - set(self.personal))

    @property
    def is_class(self) -> bool:
        """Whether it holds several students' work, and not one project."""
        stems = {stem_of(file.name) for file in self._solutions}
        named = {*filter(personal_words, stems), *self.personal_solved}
        is_numbered = len(stems) > 1 and all(stem[-1:].isdigit() for stem in stems)  # bot1, bot2
        has_others = len(self.personal) > 1 and not self.has_own_solution
        if self.personal_solved:  # beside Smith's folder, one called Code or Work is a person's too
            named |= {n for n in self._solved if n.isalpha() and n.istitle() and not oldness((n,))}
        return len(named) > 1 or is_numbered or has_others

    @property
    def has_numbered_copies(self) -> bool:
        """Whether it has pig.py and pig(1).py, as Google Classroom gives for two students."""
        return len({file.key for file in self._solutions}) < len(self._solutions)

    @property
    def holds_students(self) -> bool:
        """Whether it could be a section: it has people's work, and none of its own."""
        is_wrapped = any(map(personal_words, self.wrappers[:1]))
        has_work = bool(self._solutions or self._solved)
        return self.is_class or is_wrapped or (has_work and not self.has_own_solution)

    def as_folders(self, leaving_out: Sequence[str] = ()) -> Download:
        """Read it as having a folder, an archive or a solution for each student."""
        owned: dict[str, list[File]] = defaultdict(list)
        strays = []
        personal = set(self.personal)
        for name in sorted(self.inner.keys() - leaving_out):
            if name in personal or name in self._solved:
                unopened = [file for file in self.inner[name] if file.refusal and not file.path[1:]]
                owned[name] = self._inside(name) + unopened
            else:
                strays += self.inner[name]
        has_folders = bool(owned or leaving_out)
        for file in self._solutions:
            if personal_words(stem_of(file.name)) or not has_folders:
                owned[stem_of(file.name)].append(file)
            else:
                strays.append(file)
        unowned = _share_out([file for file in self.loose if not self._is_solution(file)], owned)
        helpers = {stem_of(file.name).encode(): file for file in unowned if file.data}
        if not has_folders:
            # With a file for each, a student's code may import or read another that it names.
            for own in owned.values():
                uses = (b"".join(use) for file in own for use in _USE.findall(file.data))
                own += [helpers[word] for word in dict.fromkeys(uses) if word in helpers]
        shared = _shared_words(list(owned))
        submissions = [Submission(named_after(name, shared), own) for name, own in owned.items()]
        return Download(Layout.FOLDERS, submissions, strays + unowned)

    def as_sections(self, sections: Sequence[str] = ()) -> Download:
        """Read these inner folders as sections, or else all that can be. The rest are students'."""
        sections = sections or [
            name for name, each in self._inner_folders.items() if each.holds_students
        ]
        _, submissions, strays = self.as_folders(leaving_out=sections)
        places = [""] * len(submissions)
        for name in sections:
            section = self._inner_folders[name]
            if section.wrappers and not section.is_class:  # it has only one student
                files = [file.from_below() for file in self._inside(name) if file.path[1:]]
                found = [Submission(named_after(section.wrappers[0]), files)]
            else:
                _, found, lost = section.as_folders()
                strays += [file._replace(path=(name, *file.path)) for file in lost]
            submissions += found
            places += [f"{name}/"] * len(found)
        namesakes = Counter(each.sender.name.casefold() for each in submissions)
        for at, (place, each) in enumerate(zip(places, submissions, strict=True)):
            name, aliases = each.sender.name, each.sender.aliases
            own_id = place + name if namesakes[name.casefold()] > 1 else name
            submissions[at] = each._replace(sender=Sender(Layout.SECTIONS, name, own_id, aliases))
        return Download(Layout.SECTIONS, submissions, strays)

    def readings(self) -> list[Download]:
        """Return each way in which this folder could hold a class's work.

        There are two if the names do not show whether its inner folders are students or sections,
        and none if it is one student's work.
        """
        inner = self._inner_folders
        # Red/monday and Red/tuesday may be one student's two tries, or two students of a section.
        crowded = [name for name, each in inner.items() if len(each.personal) > 1 and each.is_class]
        doubtful = [name for name in crowded if not is_section(name)]
        if any(
            len(inner[name].personal_solved) > 1 or len(crowded) == len(inner) for name in doubtful
        ):
            return [self.as_folders(), self.as_sections()]
        if sections := [name for name in inner if is_section(name) and inner[name].holds_students]:
            return [self.as_sections(sections)]
        return [self.as_folders()] if self.is_class else []

    @cached_property
    def _inner_folders(self) -> dict[str, "Folder"]:
        return {name: Folder(self._inside(name), self._is_solution) for name in self.inner}

    def _inside(self, name: str) -> list[File]:
        """Return the files of an inner folder, as seen from inside it."""
        return [file.from_below() for file in self.inner[name] if file.path[1:]]


def named_after(name: str, shared: Collection[str] = ()) -> Sender:
    """Return a folder's sender. Its aliases lack the project's words, and then the `shared` too."""
    own = personal_words(name)
    aliases = " ".join(own), " ".join(word for word in own if word not in shared)
    return Sender(Layout.FOLDERS, name, name, tuple(dict.fromkeys(filter(None, aliases))))


def _is_unopened_archive(file: File) -> bool:
    return bool(file.refusal and ARCHIVE.search(file.name))


def _share_out(files: list[File], owned: dict[str, list[File]]) -> list[File]:
    """Give red_gui.py to the owner of red.py, and likewise. Return the files that have no owner."""
    owners = defaultdict(list)
    for name in owned:
        owners[tuple(personal_words(name))].append(name)
    unowned = []
    for file in files:
        words = tuple(personal_words(stem_of(file.name)))
        if words and len(owners[words]) == 1:
            owned[owners[words][0]].append(file)
        else:
            unowned.append(file)
    return unowned


def _shared_words(names: list[str]) -> set[str]:
    """Return the words that all of several names have, such as "lab" in "lab3-jdoe"."""
    return set.intersection(*(set(words_in(name)) for name in names)) if len(names) > 2 else set()
