"""Canvas puts the student's name and id in front of each file's own name.

doejane_LATE_11_501_Pig.java            an assignment: user 11, file 501
LATE_anon_x7Yz_501_Pig.java             the same, graded without names
doe_jane11_question_77_501_Pig.java     a quiz
"""

import re
from collections.abc import Iterator, Sequence

from rollhold.grading.downloads.files import ARCHIVE, File
from rollhold.grading.downloads.names import personal_words
from rollhold.grading.downloads.submissions import Handed, Layout, Sender, matches

_FILE = r"(?P<upload>\d{1,18})_(?P<file>.+\.\w+)"
_QUIZ = re.compile(rf"(?P<name>.*?)(?P<id>\d+)_question_\d+_{_FILE}")
_ASSIGNMENT = re.compile(
    r"(?:(?P<anonymous_late>LATE_)?anon_(?P<anonymous>[^\W_]+)"
    r"|(?P<name>[^A-Z]*?)(?P<late>_LATE|_late)?_(?P<id>\d+))"
    rf"_(?:{_FILE}|(?P<entry>(?:text|link)\.html))"
)
_REPEAT = re.compile(r"(-\d+| ?\(\d+\))+(?=(\.\w+)+$)")  # as in Pig-1.java, for a name used before


def read(files: Sequence[File]) -> Iterator[Handed]:
    quizzes = list(matches(_QUIZ, files))
    for file, found, below in quizzes:
        path = (_REPEAT.sub("", found["file"]), *below)
        sender = Sender(Layout.CANVAS, found["name"].rstrip("_") or found["id"], found["id"])
        yield Handed(file, sender, path, order=int(found["upload"]))

    taken = {file.path for file, _, _ in quizzes}
    for file, found, below in matches(_ASSIGNMENT, (f for f in files if f.path not in taken)):
        if ARCHIVE.search(found[0]) or not (below or file.is_folder):  # Canvas makes no folders
            number = found["id"] or found["anonymous"]
            yield Handed(
                file,
                Sender(Layout.CANVAS, found["name"] or f"anon {number}", number),
                (_REPEAT.sub("", found["file"] or found["entry"]), *below),
                late=bool(found["late"] or found["anonymous_late"]),
                order=int(found["upload"] or 0),
                reply_name=found[0] if found["file"] else "",
            )


def own_name(name: str) -> str:
    """Return what the student called a file of an assignment's download."""
    found = _ASSIGNMENT.fullmatch(name)
    return _REPEAT.sub("", found["file"] or "") if found else name


def is_anonymous(sender: Sender) -> bool:
    return sender.layout is Layout.CANVAS and sender.name == f"anon {sender.id}"


def could_be_real(handed: Sequence[Handed]) -> bool:
    """Whether Canvas could have made these names. Any name with two numbers in it looks like one.

    In Canvas an id has one name, which is a person's, and no two files share their number.
    """
    names = {(each.sender.id, each.sender.name) for each in handed}
    files = {(each.sender.id, each.order, each.path[0]) for each in handed if each.order}
    return (
        len(names) == len({number for number, _ in names})
        and len(files) == len({(number, upload) for number, upload, _ in files})
        and any(personal_words(name) for _, name in names)
    )
