"""Makes an assignment's folder, or remakes it, without losing anything that the teacher changed."""

import hashlib
from collections import defaultdict
from enum import StrEnum
from pathlib import Path

from rollhold.errors import RollholdError
from rollhold.grading.assignment.gradescope import gradescope_zip
from rollhold.grading.assignment.languages import Language
from rollhold.grading.assignment.reading import is_assignment, read_settings
from rollhold.grading.assignment.settings import OWN_FOLDER, SETTINGS_FILE, Settings, first_settings
from rollhold.grading.assignment.students_files import students_files
from rollhold.grading.handouts.catalogue import handout_for
from rollhold.system.files import write_bytes

HANDOUT_FOLDER, GRADESCOPE_FILE = "handout", "gradescope.zip"
# Has a line for each file that we made, with a hash of what we put in it.
MADE_LIST = Path(OWN_FOLDER, "made.txt")
RULES_FILE = Path(OWN_FOLDER, "rules.txt")  # has the rules by which they were made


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
    changes |= _update(folder, files)
    write_bytes(folder / RULES_FILE, settings.rules.encode())
    return changes


def is_handout_outdated(folder: Path, settings: Settings) -> bool:
    """Whether the target or the names have changed since the students' files were made."""
    path = folder / RULES_FILE
    return path.exists() and path.read_bytes() != settings.rules.encode()


def _update(folder: Path, files: dict[str, bytes]) -> dict[str, Change]:
    """Bring our files up to date. One that is not as we made it is the teacher's, and stays."""
    made = _read_made(folder)
    changes = {
        name: Change.REMOVED if _hash((folder / name).read_bytes()) in own else Change.SURPLUS
        for name, own in sorted(made.items())
        if name not in files and (folder / name).is_file()
    }
    # The old files go first, as on some systems Pig.java and PIG.java are one file.
    for name, change in changes.items():
        if change is Change.REMOVED:
            (folder / name).unlink()
    changes |= {n: _change_for(folder / n, _hash(data), made[n]) for n, data in files.items()}
    ours = (Change.MADE, Change.REMADE, Change.SAME)
    wanted = {name: {_hash(data)} for name, data in files.items() if changes[name] in ours}
    # Until the files are written, the list has both versions of each, so a kill does no harm.
    _write_made(folder, made | {name: made[name] | wanted[name] for name in wanted})
    for name in wanted:
        if changes[name] is not Change.SAME:
            write_bytes(folder / name, files[name])
    _write_made(folder, {name: made[name] for name in changes} | wanted)
    return changes


def _change_for(path: Path, wanted: str, as_made: set[str]) -> Change:
    """Decide what to do with a file, by the hashes of what it should be and what we last made."""
    if not path.exists():
        return Change.MADE
    now = _hash(path.read_bytes())
    if now == wanted:
        return Change.SAME
    if now in as_made:
        return Change.REMADE
    return Change.KEPT if wanted in as_made else Change.OUTDATED


def _read_made(folder: Path) -> dict[str, set[str]]:
    path, made = folder / MADE_LIST, defaultdict[str, set[str]](set)
    if path.exists():
        for line in path.read_text(encoding="utf-8", errors="replace").splitlines():
            digest, _, name = line.partition(" ")
            made[name].add(digest)
    return made


def _write_made(folder: Path, made: dict[str, set[str]]) -> None:
    lines = (f"{digest} {name}\n" for name, digests in made.items() for digest in sorted(digests))
    write_bytes(folder / MADE_LIST, "".join(lines).encode())


def _hash(data: bytes) -> str:
    # Git may change the ends of lines, and that is no change of the teacher's.
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()
