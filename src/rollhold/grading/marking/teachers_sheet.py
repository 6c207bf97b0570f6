"""A CSV file that the teacher fills in. We add rows and columns, and change no answer or mark."""

import re
from collections.abc import Sequence
from pathlib import Path

from rollhold.errors import RollholdError, quoted
from rollhold.grading.marking.sheet import Row, Sheet, plain_heading, read_sheet_file
from rollhold.system.files import write_bytes

_GIT_MARKER = re.compile(rb"(?m)^[<|=>]{7}( .*)?\r?\n")


class TeachersSheet:
    """The file at a path. It must have the first two of `columns`, and the rest are added.

    The `optional` columns are read if they are there.
    """

    def __init__(self, path: Path, columns: Sequence[str], optional: Sequence[str] = ()) -> None:
        self.path, self._data, needed = path, _contents(path), columns[:2]

        def are_headings(row: Row) -> bool:
            return set(needed) <= {plain_heading(cell.lstrip("\ufeff")) for cell in row}

        # Where git could not merge two markers' sheets, the rows of both are read.
        data = _GIT_MARKER.sub(b"", self._data) or f"{','.join(needed)}\r\n".encode()
        self._sheet = sheet = Sheet(path, data, are_headings)
        if not sheet.headings:
            raise RollholdError(
                f"{path} needs a row of headings, with {' and '.join(needed)} among them."
            )
        self._as_read, self.delimiter = sheet.text(), sheet.delimiter
        sheet.move_headings_up()
        self.drop([row for _, row in sheet.body() if are_headings(row)])
        for number, row in sheet.body():
            if any(map(str.strip, row[len(sheet.headings) :])):
                raise RollholdError(
                    f"{path}, row {number} has a cell with no heading. Give it one, or put "
                    f"quotes round any cell that has a {quoted(sheet.delimiter)} in it."
                )
        self.added_columns = [name for name in columns if not self._places_of(name)]
        self.columns: dict[str, int] = {}
        self.rows = sheet.body()  # each with its number
        for name in (*columns, *filter(self._places_of, optional)):
            self.add_column(name)

    def cell(self, row: Row, column: str) -> str:
        return row[self.columns[column]].strip()

    def put(self, row: Row, column: str, text: str) -> None:
        row[self.columns[column]] = text

    def add_row(self) -> tuple[int, Row]:
        self._sheet.rows.append([""] * len(self._sheet.headings))
        return len(self._sheet.rows), self._sheet.rows[-1]

    def add_column(self, name: str) -> None:
        """Find a column, and add it at the end if it is not there."""
        headings = self._sheet.headings
        if len(places := self._places_of(name)) > 1:
            raise RollholdError(f"{self.path} has two columns called {name}.")
        self.columns[name] = places[0] if places else len(headings)
        if not places:
            headings.append(name)
            self._sheet.body()  # which lengthens each row

    def drop(self, rows: Sequence[Row]) -> None:
        dropped = set(map(id, rows))
        self._sheet.rows = [row for row in self._sheet.rows if id(row) not in dropped]

    @property
    def is_changed_on_disk(self) -> bool:
        return _contents(self.path) != self._data

    def as_bytes(self) -> bytes:
        return self._sheet.text().encode("utf-8-sig")  # with the mark that Excel needs

    def save(self) -> str:
        """Write the file, if we have changed it and the teacher has not. Return any warning."""
        text = self._sheet.text()
        if text != self._as_read and (self._data or self._sheet.body()):
            data = self.as_bytes()
            try:
                if not self.is_changed_on_disk:
                    write_bytes(self.path, data)
                    self._data, self._as_read = data, text
            except RollholdError as error:
                return f"{error} Close it, and check again, to get its new rows."
        return ""

    def _places_of(self, name: str) -> list[int]:
        plain = map(plain_heading, self._sheet.headings)
        return [at for at, heading in enumerate(plain) if heading == plain_heading(name)]


def _contents(path: Path) -> bytes:
    return read_sheet_file(path) if path.exists() else b""
