"""A CSV file as a spreadsheet or a course system saves it, which can be written back alike."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable
from pathlib import Path

from rollhold.errors import RollholdError
from rollhold.system.files import ENCODINGS, NOT_TEXT, encoding_of

MAX_BYTES = 20 * 2**20
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # how .xlsx, .ods and .xls files start
# Excel saves a CSV file in the country's own encoding. Other files do without these two, with
# which a few words of French or Italian may be misread.
_ENCODINGS = (*ENCODINGS, "cp1250", "cp1251")
Row = list[str]


def read_sheet_file(path: Path) -> bytes:
    if not path.is_file():
        raise RollholdError(f"There is no file {path}.")
    if path.stat().st_size > MAX_BYTES:
        raise RollholdError(f"{path} is larger than {MAX_BYTES // 2**20} MiB.")
    return path.read_bytes()


def workbook_as_csv(name: str, data: bytes) -> bytes:
    """Return the first sheet of a workbook, as a CSV file."""
    from python_calamine import CalamineError, load_workbook  # Gradescope has no need of it

    try:
        rows = load_workbook(io.BytesIO(data)).get_sheet_by_index(0).to_python()
    except CalamineError:
        raise RollholdError(f"{name} is damaged, or is not a workbook. Save it as CSV.") from None
    text = io.StringIO()
    for row in rows:  # a workbook has the id 11 as 11.0
        csv.writer(text).writerow(f"{c:.15g}" if isinstance(c, float) else c for c in row)
    return text.getvalue().encode()


def plain_heading(cell: str) -> str:
    """Return a heading in small letters, with single spaces."""
    return " ".join(unicodedata.normalize("NFKC", cell).replace("_", " ").casefold().split())


def columns_like(pattern: str, headings: Row) -> list[int]:
    """Return the place of each heading that fits a pattern."""
    return [at for at, heading in enumerate(headings) if re.fullmatch(pattern, heading)]


def number_in(cell: str) -> float | None:
    """Read a number with a point or a comma, and two decimals at most besides zeros."""
    text = (
        unicodedata.normalize("NFKC", cell)
        .strip()
        .replace("\u2212", "-")
        .replace("\u2013", "-")
        .replace(",", ".")
    )
    is_number = re.fullmatch(
        r"[+-]?([0-9]{1,6}(\.[0-9]{0,2}(000+)?)?|\.[0-9]{1,2})(E\+0[01])?", text
    )
    return float(text) if is_number else None


class Sheet:
    """The rows of a file. Its headings are in the first row for which `are_headings` is true."""

    def __init__(self, name: object, data: bytes, are_headings: Callable[[Row], bool]) -> None:
        if data.startswith(WORKBOOKS):
            raise RollholdError(f"{name} is a workbook. Save it as CSV.")
        self.name, self.encoding = name, encoding_of(data, _ENCODINGS)
        try:
            text = data.decode(self.encoding).rstrip("\x1a")
        except UnicodeDecodeError:
            raise RollholdError(f"{name}: {NOT_TEXT}") from None
        self._line_end = "\r\n" if "\r\n" in text else "\n"
        self._quotes_all = text.lstrip().startswith('"')

        # The right delimiter is the one that splits the headings into the most cells.
        self.rows: list[Row] = []
        self.headings: Row = []
        self.delimiter, self._top = ",", 0
        for delimiter in ",;\t":
            rows = _rows_in(text, delimiter)
            top = next((at for at, row in enumerate(rows) if are_headings(row)), None)
            if top is not None and len(rows[top]) > len(self.headings):
                self.rows, self.headings = rows, rows[top]
                self.delimiter, self._top = delimiter, top
        self._refuse_open_quote(text)

    def move_headings_up(self) -> None:
        """Put the headings back on top, if rows have been sorted to above them. A title stays."""
        if any(sum(map(bool, row)) > 2 for row in self.rows[: self._top]):
            self.rows.insert(0, self.rows.pop(self._top))
            self._top = 0

    def body(self) -> list[tuple[int, Row]]:
        """Return each row below the headings that is not empty, with its number from 1."""
        below = list(enumerate(self.rows, start=1))[self._top + 1 :]
        filled = [(number, row) for number, row in below if any(map(str.strip, row))]
        for _, row in filled:
            row += [""] * (len(self.headings) - len(row))
        return filled

    def text(self) -> str:
        text = io.StringIO()
        csv.writer(
            text,
            delimiter=self.delimiter,
            lineterminator=self._line_end,
            quoting=csv.QUOTE_ALL if self._quotes_all else csv.QUOTE_MINIMAL,
        ).writerows(self.rows)
        return text.getvalue()

    def _refuse_open_quote(self, text: str) -> None:
        """Refuse a quote that is never closed, which would make one cell of the rows below it."""
        lines, first = io.StringIO(f"{text}\n", newline="").readlines(), 0
        reader = csv.reader(lines, delimiter=self.delimiter)
        try:
            for row in reader:
                own = lines[first : reader.line_num]
                if any(re.search("[\r\n]", cell) for cell in row):
                    list(csv.reader(own, delimiter=self.delimiter, strict=True))
                first = reader.line_num
        except csv.Error:
            raise RollholdError(
                f"{self.name}, line {first + 1}: a quote is opened, and never closed."
            ) from None


def _rows_in(text: str, delimiter: str) -> list[Row]:
    try:
        return list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))
    except csv.Error:
        return []
