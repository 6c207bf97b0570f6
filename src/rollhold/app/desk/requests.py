"""What a teacher can ask of the desk. A number comes as it was typed, and is read here in `app`."""

from typing import Annotated

import msgspec

from rollhold.errors import RollholdError
from rollhold.grading.marking.desk_marks import MOST_LETTERS, Penalty

LARGEST_FILE = 200_000  # letters, in a file that is shown or mended
Words = Annotated[str, msgspec.Meta(max_length=MOST_LETTERS)]


class Address(msgspec.Struct, frozen=True, omit_defaults=True):
    """Names a screen. With no student, it is the class's."""

    student: str = ""  # their key
    beside: str = ""  # the key of another, to compare their solutions
    file: str = ""  # one of the student's other files, to show as well


class _Request(msgspec.Struct, frozen=True, tag=True, tag_field="do"):
    pass


# These change the marks of the student on the screen.


class AddComment(_Request, frozen=True):
    """Uses a deduction, or else makes one of `words`. With no line, it is on the whole work."""

    deduction: str = ""
    words: Words = ""
    points: str = ""
    part: str = ""
    detail: Words = ""
    path: str = ""
    line: int = 0


class RemoveComment(_Request, frozen=True):
    key: str


class SetPoints(_Request, frozen=True):
    """Gives some checks the teacher's own points, which they share in proportion."""

    checks: list[str]
    points: str
    reason: Words
    for_all: bool = False  # who have the same failure


class ClearPoints(_Request, frozen=True):
    """Gives some checks back to the checker."""

    checks: list[str]


class Tick(_Request, frozen=True):
    checks: list[str]
    is_on: bool


class SetMark(_Request, frozen=True):
    """Sets what one cell of marks.csv would."""

    column: str
    text: Words = ""


class Waive(_Request, frozen=True):
    penalty: Penalty
    is_on: bool = False


class Done(_Request, frozen=True):
    pass


class Mend(_Request, frozen=True):
    path: str
    text: Annotated[str, msgspec.Meta(max_length=LARGEST_FILE)]


class KeepMarks(_Request, frozen=True):
    """Chooses one version of a student's marks."""

    version: int


# These are for the whole class.


class ChangeDeduction(_Request, frozen=True):
    deduction: str
    words: Words
    points: str
    part: str = ""


class RemoveDeduction(_Request, frozen=True):
    deduction: str


class KeepShared(_Request, frozen=True):
    """Chooses one version of a deduction or a ruling."""

    id: str
    version: int


class Answer(_Request, frozen=True):
    """Says whose some work is, as a row of who.csv does."""

    work: str
    student: Words = ""


class See(_Request, frozen=True):
    """Takes a notice about some people, or about nobody, off the list of things to do."""

    text: str
    about: list[tuple[str, str]]  # each one's name and id


class SeeMoves(_Request, frozen=True):
    about: list[tuple[str, str]]


class Undo(_Request, frozen=True):
    pass


class Publish(_Request, frozen=True):
    """Makes the files to upload."""


OwnChange = AddComment | RemoveComment | SetPoints | ClearPoints | Tick | SetMark | Waive | Done
StudentRequest = OwnChange | Mend | KeepMarks
ClassRequest = ChangeDeduction | RemoveDeduction | KeepShared | Answer | See | SeeMoves
Request = StudentRequest | ClassRequest | Undo | Publish

IN_WORDS: dict[type, str] = {  # for saying what has been undone
    AddComment: "a comment",
    RemoveComment: "removing a comment",
    **dict.fromkeys([SetPoints, ClearPoints], "a check's points"),
    Tick: "a tick",
    SetMark: "a change to the sum",
    Waive: "a waiver",
    Done: "Done",
    Mend: "a mend",
    **dict.fromkeys([KeepMarks, KeepShared], "keeping one version"),
    **dict.fromkeys([ChangeDeduction, RemoveDeduction], "a change to a deduction"),
    Answer: "whose work it is",
    **dict.fromkeys([See, SeeMoves], "Seen"),
}


class Ask(msgspec.Struct, frozen=True):
    """A request, with what the teacher was looking at."""

    request: Request
    address: Address = Address()
    shown: str = ""  # as in `StudentView`


def read_ask(data: bytes) -> Ask:
    try:
        return msgspec.json.decode(data, type=Ask)
    except (msgspec.DecodeError, UnicodeError) as error:
        if "length" in str(error):
            limits = f"{MOST_LETTERS:,} letters, and a file {LARGEST_FILE:,}"
            raise RollholdError(f"That is too long. A comment may have {limits}.") from None
        raise RollholdError("That request cannot be read. Reload the page.") from None
