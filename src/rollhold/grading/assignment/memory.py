"""What an assignment remembers from one check to the next, besides the work and the marks."""

from pathlib import Path

import msgspec

from rollhold.grading.assignment.settings import OWN_FOLDER
from rollhold.grading.assignment.stored import FORMAT, read_stored
from rollhold.grading.marking.changes import Given

MEMORY_FILE = Path(OWN_FOLDER, "class.json")


class Memory(msgspec.Struct):
    format: int = FORMAT
    last_import: int = 0
    strays: dict[str, int] = {}  # each file that belongs to nobody, with its import's number
    gradebook_name: str = ""
    gradebook: bytes = b""
    column: str = ""
    given: list[Given] = []


def read_memory(folder: Path) -> Memory:
    path = folder / MEMORY_FILE
    return read_stored(path, Memory) if path.exists() else Memory()
