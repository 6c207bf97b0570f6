"""Finds the solution among a student's files, and lays it out in a folder to be run."""

import errno
import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from rollhold.games import GAMES
from rollhold.grading.downloads.files import SOURCE, File
from rollhold.grading.downloads.names import oldness, version_of
from rollhold.grading.handouts.handout import Handout
from rollhold.grading.results import Alert, CannotCheck
from rollhold.grading.running.names import public_methods_among, same_letters
from rollhold.grading.running.outline import Outline, defines

MIN_METHODS = 2  # how many of the handout's methods make a class a solution, whatever its name
MOST_HELPERS, LARGEST_HELPER = 6, 100_000  # how many a report lists, and their size in bytes
_NOT_STUDENTS = "Test|TEST|^test|_test|(?i:gvdie|__shell)"  # the course's, and BlueJ's leftovers
_BAD_NAME = (
    errno.ENAMETOOLONG,
    errno.EINVAL,
    errno.EILSEQ,
    errno.ENOENT,
    errno.EEXIST,
    errno.ENOTDIR,
    errno.EISDIR,
)
OutlineOf = Callable[[File], Outline]


class Source(NamedTuple):
    """A class that may be the student's solution."""

    file: File
    class_name: str
    methods: int  # how many of the handout's methods it has

    @property
    def is_java(self) -> bool:
        return self.file.ends_in(".java")


def source_in(handout: Handout, file: File, outline_of: OutlineOf) -> Source | None:
    """Return the class in a file that looks most like a solution, if any does."""
    if not file.ends_in(*SOURCE):
        return None
    sources = [
        Source(file, name, len(public_methods_among(handout, methods)))
        for name, methods in outline_of(file).classes.items()
        if _may_be_students(handout, name) and name != handout.window_name
    ]
    usual_names = handout.class_name.lower(), f"{handout.class_name.lower()}game"
    named = [each for each in sources if each.class_name.lower() in usual_names]
    other_games = GAMES.keys() - {handout.game}
    others = [each for each in sources if each.class_name.lower() not in other_games]
    fit = named + [each for each in others if each.methods >= MIN_METHODS]
    return max(fit, key=lambda source: source.methods, default=None)


def _may_be_students(handout: Handout, class_name: str) -> bool:
    is_asked_for = class_name in (handout.class_name, handout.window_name)  # it may be "Contest"
    return is_asked_for or not re.search(_NOT_STUDENTS, class_name)


def choose_source(
    handout: Handout, files: list[File], outline_of: OutlineOf
) -> tuple[Source, list[str]]:
    """Return the likeliest solution among a student's files, and notes on the choice."""
    sources = list(filter(None, (source_in(handout, file, outline_of) for file in files)))
    wanted = handout.class_name
    if not sources:
        raise _nothing_found(f"class {wanted}, in Java or Python,", files)

    most = max(source.methods for source in sources)

    def merit(source: Source) -> tuple[object, ...]:
        file, name, methods = source
        in_own_file = file.name.lower().partition(".")[0] == name.lower()
        is_plain = not file.ends_in(".ipynb", ".txt.java", ".txt.py")
        is_whole = 2 * methods > most  # a newer file may be only a scrap
        latest = version_of(file.path)
        return (
            is_whole,
            *_newness(file),
            in_own_file,
            latest,
            methods,
            name == wanted,
            is_plain,
            -len(file.path),
        )

    best = max(sources, key=merit)
    notes = (
        []
        if best.class_name == wanted
        else [f"The class {best.class_name} should be called {wanted}. It is used all the same."]
    )
    notes += _passed_over([source.file for source in sources if source is not best])
    if found := re.search(rf"rollhold.*\b({handout.game.title()})\b", best.file.text):
        notes.append(
            f"It uses Rollhold's own {found[1]}, so some of the work may not be the student's."
        )
    return best, notes


def choose_window(
    handout: Handout, game: Source, files: list[File], outline_of: OutlineOf
) -> Source | None:
    """Return the class that opens a solution's window, if one was handed in."""
    if not game.is_java:
        name = f"{handout.window_name}.py"
        named = (file for file in files if same_letters(file.name, name) and file != game.file)
        file = max(named, key=_newness, default=None)
        return Source(file, handout.window_name, 0) if file else None
    windows = [
        Source(file, name, len(methods))
        for file in files
        if file.ends_in(".java") and re.search(r"\b(JFrame|ActionListener)\b", file.text)
        for name, methods in outline_of(file).classes.items()
        if name != game.class_name and _may_be_students(handout, name)
    ]

    def merit(window: Source) -> tuple[object, ...]:
        name = window.class_name.lower()
        is_beside = window.file.path[:-1] == game.file.path[:-1]
        has_main = "main" in outline_of(window.file).classes[window.class_name]
        in_own_file = window.file.name.lower() == f"{name}.java"
        is_named = name == handout.window_name.lower()
        return is_named, _newness(window.file), is_beside, has_main, in_own_file

    return max(windows, key=merit, default=None)


def is_students_source(file: File) -> bool:
    """Whether a file is source code, and is none of those that students get complete."""
    is_given = re.search(_NOT_STUDENTS, file.name) or file.name == "die_view.py"
    return file.ends_in(*SOURCE) and not (is_given or file.refusal)


def helpers_of(main: File, files: list[File]) -> list[File]:
    """Return the student's own source files that lie beside their solution, in its language."""
    ending = ".java" if main.ends_in(".java") else ".py"
    beside = [f for f in files if f.path[:-1] == main.path[:-1] and f.ends_in(ending) and f != main]
    own = [file for file in beside if is_students_source(file) and len(file.data) <= LARGEST_HELPER]
    return own[:MOST_HELPERS]


def is_bot(file: File) -> bool:
    return file.ends_in(".py") and defines(file, "roll_again")


def choose_bot(files: list[File]) -> tuple[File, list[str]]:
    """Return the likeliest bot among a student's files, and notes on the choice."""
    bots = list(filter(is_bot, files))
    scripts = [file for file in files if file.ends_in(".py")]
    if not bots and len(scripts) != 1:
        raise _nothing_found("Python file with a function roll_again", files)
    best = max(
        bots or scripts,
        key=lambda f: (_newness(f), "bot" in f.name.lower(), version_of(f.path), -len(f.path)),
    )
    return best, _passed_over([file for file in bots if file is not best])


def _newness(file: File) -> tuple[int, int]:
    """Return a key by which a later upload sorts higher, unless it is called a backup."""
    return -oldness(file.path), file.order


def _passed_over(files: list[File]) -> list[str]:
    return [
        Alert(f"{file.full_name} may be a solution too, and was not checked.") for file in files[:5]
    ]


def _nothing_found(what: str, files: list[File]) -> CannotCheck:
    names = [file.name for file in files if not file.is_folder]
    more = ", ..." if len(names) > 8 else ""
    return CannotCheck(
        f"No {what} was found. Handed in: {', '.join(names[:8]) or 'nothing'}{more}."
    )


def lay_out_python(
    main: File, files: list[File], folder: Path, text_of: Callable[[File], str] = lambda f: f.text
) -> None:
    """Write out the main file, and everything beside and below it. Source is written in UTF-8."""
    above = main.path[:-1]
    for file in [*files, main]:
        inside = file.path[len(above) :]
        is_plain = not any(":" in part for part in inside)  # Windows would take C: for a drive
        is_there = not (file.is_folder or file.refusal)
        if file.path[: len(above)] == above and inside and is_plain and is_there:
            is_source = file is main or file.ends_in(".py")
            write_students_file(
                folder.joinpath(*inside), text_of(file).encode() if is_source else file.data
            )


def lay_out_java(
    chosen: list[File], files: list[File], folder: Path, outline_of: OutlineOf
) -> None:
    """Write out each Java file under the name that the compiler wants. Any GVdie is left out."""
    beside = chosen[-1].path[:-1]
    # Of two files with one name, the later in this order overwrites the earlier.
    others = sorted(files, key=lambda f: (f.path[:-1] == beside, _newness(f)), reverse=True)
    for file in [*others[::-1], *chosen]:
        if file.ends_in(".java") and (outline := outline_of(file)).file_name != "GVdie.java":
            write_students_file(folder / outline.file_name, outline.text.encode())


def write_students_file(path: Path, data: bytes) -> bool:
    """Write a student's file. Return False if it has a name that this system cannot have."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    except (OSError, ValueError) as error:
        if getattr(error, "errno", None) not in (None, *_BAD_NAME):
            raise  # a missing file, or half of one, would look like the student's own error
        return False
    return True
