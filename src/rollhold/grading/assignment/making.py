"""Makes an assignment's folder, or remakes it, without losing anything that the teacher changed."""

import hashlib
from enum import StrEnum
from pathlib import Path

from rollhold.errors import RollholdError
from rollhold.grading.assignment.gradescope import gradescope_zip
from rollhold.grading.assignment.languages import Language
from rollhold.grading.assignment.reading import is_assignment, read_settings
from rollhold.grading.assignment.settings import OWN_FOLDER, SETTINGS_FILE, first_settings
from rollhold.grading.assignment.students_files import students_files
from rollhold.grading.handouts.catalogue import handout_for
from rollhold.system.files import write_bytes

HANDOUT_FOLDER, GRADESCOPE_FILE = "handout", "gradescope.zip"
# Has a line for each file that we made, with a hash of what we put in it.
MADE_LIST = Path(OWN_FOLDER, "made.txt")


class Change(StrEnum):
    """What became of one file."""

    MADE = "made"
    REMADE = "remade"
    SAME = "up to date"
    REMOVED = "removed, as it is no longer needed"
    KEPT = "kept, as you have changed it"
    OUTDATED = (
        "kept, as you have changed it. It does not fit the settings: move it away to get a new one"
    )
    SURPLUS = "kept, as you have changed it. It is no longer needed"


def make_assignment(folder: Path, game: str | None, language: Language | None) -> dict[str, Change]:
    """Write the students' files and Gradescope's. Return what became of each.

    A new assignment needs `game`. In an old one, `game` and `language` must fit its settings.
    """
    changes = {}
    if not is_assignment(folder):
        if game is None:
            raise RollholdError(
                f"{folder} has no {SETTINGS_FILE}. To start one, name a game before it."
            )
        text = first_settings(handout_for(game), language or Language.JAVA)
        write_bytes(folder / SETTINGS_FILE, text.encode())
        changes[SETTINGS_FILE] = Change.MADE
    settings = read_settings(folder)
    if game not in (None, settings.handout.game):
        raise RollholdError(
            f"{folder} is for {settings.handout.game}, not {game}. Use a new folder."
        )
    if language not in (None, settings.language):
        raise RollholdError(
            f"{folder} is for {settings.language}, not {language}. Change that in {SETTINGS_FILE}."
        )
    files = {f"{HANDOUT_FOLDER}/{n}": text.encode() for n, text in students_files(settings).items()}
    files[GRADESCOPE_FILE] = gradescope_zip((folder / SETTINGS_FILE).read_bytes())
    return changes | _update(folder, files)


def _update(folder: Path, files: dict[str, bytes]) -> dict[str, Change]:
    """Bring our files up to date. One that is not as we made it is the teacher's, and stays."""
    made, changes = _read_made(folder), {}
    try:
        # The old files go first, as on some systems Pig.java and PIG.java are one file.
        for name in sorted(made.keys() - files.keys()):
            path = folder / name
            if not path.is_file():
                del made[name]
            elif _hash(path.read_bytes()) == made[name]:
                path.unlink()
                changes[name] = Change.REMOVED
            else:
                changes[name] = Change.SURPLUS
        for name, data in files.items():
            changes[name] = _change_for(folder / name, _hash(data), made.get(name))
            if changes[name] in (Change.MADE, Change.REMADE):
                write_bytes(folder / name, data)
            if changes[name] not in (Change.KEPT, Change.OUTDATED):
                made[name] = _hash(data)
    finally:
        lines = (f"{digest} {name}\n" for name, digest in made.items())
        write_bytes(folder / MADE_LIST, "".join(lines).encode())
    return changes


def _change_for(path: Path, wanted: str, as_made: str | None) -> Change:
    """Decide what to do with a file, by the hashes of what it should be and what we last made."""
    if not path.exists():
        return Change.MADE
    now = _hash(path.read_bytes())
    if now == wanted:
        return Change.SAME
    if now == as_made:
        return Change.REMADE
    return Change.KEPT if wanted == as_made else Change.OUTDATED


def _read_made(folder: Path) -> dict[str, str]:
    path = folder / MADE_LIST
    lines = path.read_text(encoding="utf-8", errors="replace").splitlines() if path.exists() else []
    return {name: digest for digest, _, name in (line.partition(" ") for line in lines) if name}


def _hash(data: bytes) -> str:
    # Git may change the ends of lines, and that is no change of the teacher's.
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()
