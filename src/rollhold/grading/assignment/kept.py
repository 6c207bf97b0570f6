"""What an assignment remembers between checks: its gradebook, and the files that had no owner."""

import base64
from collections.abc import Sequence
from pathlib import Path

from rollhold.errors import RollholdError
from rollhold.grading.assignment.settings import OWN_FOLDER
from rollhold.grading.assignment.stored import reading_stored, write_stored
from rollhold.grading.marking.gradebook import Gradebook
from rollhold.grading.marking.sheet import read_sheet_file


class Kept:
    """The contents of one file. `likely` has the titles that a gradebook's column may have."""

    def __init__(self, folder: Path, likely: Sequence[str]) -> None:
        self._path, self._likely = folder / OWN_FOLDER / "class.json", likely
        self.strays: list[str] = []
        self.rules = ""  # describes the target and the names of the last check
        self._name = self._column = ""
        self._data = b""
        if self._path.exists():
            with reading_stored(self._path, "give --gradebook again") as saved:
                self.strays, self.rules = saved["strays"], saved["rules"]
                self._name, self._column = saved["gradebook"], saved["column"]
                self._data = base64.b64decode(saved["data"])

    def gradebook(self, path: Path | None, column: str | None) -> Gradebook | None:
        """Open a new gradebook, or else the last one. A column's name is remembered."""
        if path:
            self._name, self._data = path.name, read_sheet_file(path)
        elif not self._name:
            if column:
                raise RollholdError("--column is a gradebook's: give --gradebook too.")
            return None
        self._column = column or self._column
        return Gradebook(self._name, self._data, self._column or None, self._likely)

    def save(self) -> None:
        data = base64.b64encode(self._data).decode()
        write_stored(
            self._path,
            {
                "strays": self.strays,
                "rules": self.rules,
                "gradebook": self._name,
                "column": self._column,
                "data": data,
            },
        )
