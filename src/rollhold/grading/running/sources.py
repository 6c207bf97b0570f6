"""Finds the solution among a student's files, and lays it out in a folder to be run."""

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from rollhold.games import GAMES
from rollhold.grading.downloads.unpacking import File
from rollhold.grading.handouts.handout import Handout
from rollhold.grading.marking.results import Alert, CannotCheck
from rollhold.grading.running.names import public_methods_among
from rollhold.grading.running.outline import Outline, defines

MIN_METHODS = 2  # how many of the handout's methods make a class a solution, whatever its name
_NOT_STUDENTS = "(?i)test|gvdie|__shell"  # classes from the course, and BlueJ's leftovers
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
    if not file.ends_in(".java", ".py", ".ipynb"):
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

    def merit(source: Source) -> tuple[bool, int, bool, bool, int]:
        in_own_file = source.file.name.lower().partition(".")[0] == source.class_name.lower()
        is_script, depth = not source.file.ends_in(".ipynb"), len(source.file.path)
        return in_own_file, source.methods, source.class_name == wanted, is_script, -depth

    best = max(sources, key=merit)
    notes = (
        [] if best.class_name == wanted else [f"The class {best.class_name} is used for {wanted}."]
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
    """Return the class that opens a Java solution's window, if one was handed in."""
    windows = [
        Source(file, name, len(methods))
        for file in files
        if file.ends_in(".java") and re.search(r"\b(JFrame|ActionListener)\b", file.text)
        for name, methods in outline_of(file).classes.items()
        if name != game.class_name and _may_be_students(handout, name)
    ]

    def merit(window: Source) -> tuple[bool, bool, bool, bool]:
        name = window.class_name.lower()
        is_beside = window.file.path[:-1] == game.file.path[:-1]
        has_main = "main" in outline_of(window.file).classes[window.class_name]
        in_own_file = window.file.name.lower() == f"{name}.java"
        return is_beside, name == handout.window_name.lower(), has_main, in_own_file

    return max(windows, key=merit, default=None)


def is_bot(file: File) -> bool:
    return file.ends_in(".py") and defines(file, "roll_again")


def choose_bot(files: list[File]) -> tuple[File, list[str]]:
    """Return the likeliest bot among a student's files, and notes on the choice."""
    bots = list(filter(is_bot, files))
    scripts = [file for file in files if file.ends_in(".py")]
    if not bots and len(scripts) != 1:
        raise _nothing_found("Python file with a function roll_again", files)
    best = min(bots or scripts, key=lambda file: ("bot" not in file.name.lower(), len(file.path)))
    return best, _passed_over([file for file in bots if file is not best])


def _passed_over(files: list[File]) -> list[str]:
    return [
        Alert(f"{'/'.join(file.path)} may be a solution too, and was not checked.")
        for file in files[:5]
    ]


def _nothing_found(what: str, files: list[File]) -> CannotCheck:
    names = [file.name for file in files if not file.is_folder]
    more = ", ..." if names[8:] else ""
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
            with suppress(OSError, ValueError):  # a name that this system cannot have
                (path := folder.joinpath(*inside)).parent.mkdir(parents=True, exist_ok=True)
                is_source = file is main or file.ends_in(".py")
                path.write_bytes(text_of(file).encode() if is_source else file.data)


def lay_out_java(
    chosen: list[File], files: list[File], folder: Path, outline_of: OutlineOf
) -> None:
    """Write out each Java file under the name that the compiler wants. Any GVdie is left out."""
    for file in [*files[::-1], *chosen]:  # of two with one name, the later overwrites the earlier
        if file.ends_in(".java") and (outline := outline_of(file)).file_name != "GVdie.java":
            with suppress(OSError):
                (folder / outline.file_name).write_bytes(outline.text.encode())
