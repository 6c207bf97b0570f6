"""Reads what it can from a damaged SQLite file, a page at a time.

SQLite itself gives up at the first bad page, and reads nothing if the header is bad. But each page
can be read alone. SQLite's "Database File Format" explains the layout and the numbers used here.

A file also holds old copies of rows, and rows that were deleted. Its pages say which rows are in
use, and so do its indexes. Either may be damaged, so a row counts if one of the two vouches for it.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from math import ceil
from pathlib import Path
from typing import Any, NamedTuple

Values = list[Any]
Pages = dict[int, bytes]  # by their numbers, from 1
_TABLE_LEAF, _INDEX_LEAF, _INDEX_BRANCH = 13, 10, 2  # a page's first byte gives its kind
_INTEGER_SIZES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_DEFAULT_PAGE_SIZE = 4096
_UNREADABLE = (ValueError, LookupError)


class Row(NamedTuple):
    """A row of any table."""

    page: int
    number: int
    values: Values
    is_indexed: bool  # whether an index lists it under this number


class Salvage(NamedTuple):
    """Everything that could be read from a damaged file."""

    rows: list[Row]
    index_entries: list[Values]  # each ends in a row's number, so these show which rows are lost
    cut_off: Counter[int]  # for each page, its rows that lay past the end of a file cut short


def read_salvage(path: Path) -> Salvage:
    """Read every row and index entry that can be read, and skip the rest."""
    pages = _pages(path)
    in_use = pages.keys() - _unused(pages)
    entries = [entry for number in sorted(in_use) for entry in _index_entries(pages[number])]
    indexed, found = set(map(tuple, entries)), Salvage([], entries, Counter())
    for page_number in sorted(pages.keys() - {1}):  # page 1 only lists the tables
        page = pages[page_number]
        is_table = page_number in in_use and page[0] == _TABLE_LEAF
        for cell, at in enumerate(_cell_places(page, first=8)):
            try:
                number, values = _row(pages, page, at)
            except _UNREADABLE:
                if len(page) < len(pages[1]):
                    found.cut_off[page_number] += 1
                continue
            # Each of our tables has an index on its first or second column.
            is_indexed = any((value, number) in indexed for value in values[:2])
            if is_indexed or (is_table and cell < _cell_count(page)):
                found.rows.append(Row(page_number, number, values, is_indexed))
    return found


def _pages(path: Path) -> Pages:
    """Return the file's pages, with any newer copies from the write-ahead log."""
    data, size = path.read_bytes(), _DEFAULT_PAGE_SIZE
    if _number(data, 16, 2) * _number(data, 28, 4) == len(data) > 0:
        size = _number(data, 16, 2)
    pages = {1 + at // size: data[at : at + size] for at in range(0, len(data), size)}
    log_path = Path(f"{path}-wal")
    log, pending = log_path.read_bytes() if log_path.exists() else b"", {}
    for at in range(32, len(log) - size - 23, 24 + size):
        if log[at + 8 : at + 16] == log[16:24]:  # older frames have another salt
            pending[_number(log, at, 4)] = log[at + 24 : at + 24 + size]
            if _number(log, at + 4, 4):  # this frame ends a transaction
                pages |= pending
    return pages


def _unused(pages: Pages) -> set[int]:
    """Return the numbers of the pages on the free list. They may still hold deleted games."""
    unused: set[int] = set()
    trunk = _number(pages.get(1, b""), 32, 4)
    while (page := pages.get(trunk)) and trunk not in unused and page[0] == 0:
        listed = range(min(_number(page, 4, 4), len(page) // 4))
        unused |= {trunk, *(_number(page, 8 + 4 * at, 4) for at in listed)}
        trunk = _number(page, 0, 4)
    return unused


def _cell_count(page: bytes) -> int:
    """Return how many cells a page says that it has. A cell holds one row or index entry."""
    return _number(page, 3, 2)


def _cell_places(page: bytes, first: int) -> Iterator[int]:
    """Yield where each cell starts, from the list at `first`.

    The page's count may be too low, so this goes on past it for as long as the places make sense.
    """
    for cell, at in enumerate(range(first, len(page) - 1, 2)):
        place = _number(page, at, 2)
        if cell >= _cell_count(page) and not at < place < len(page):
            return
        yield place


def _index_entries(page: bytes) -> Iterator[Values]:
    """Yield the entries of a page, if it belongs to an index."""
    if page[0] not in (_INDEX_LEAF, _INDEX_BRANCH):
        return
    link = 4 if page[0] == _INDEX_BRANCH else 0  # the bytes that name a page further down
    longest = (len(page) - 12) * 64 // 255 - 23  # a longer entry ends on another page
    for at in islice(_cell_places(page, first=8 + link), _cell_count(page)):
        with suppress(*_UNREADABLE):
            size, at = _varint(page, at + link)
            if size <= longest:
                yield _values(page[at : at + size])


def _row(pages: Pages, page: bytes, at: int) -> tuple[int, Values]:
    """Return the number and the values of the row at one place in a page."""
    size, at = _varint(page, at)
    number, at = _varint(page, at)
    return number, _values(_payload(pages, page, at, size))


def _payload(pages: Pages, page: bytes, at: int, size: int) -> bytes:
    """Return a row's bytes. A row that is too long for its page goes on in a chain of others."""
    room = len(pages[1])
    least = (room - 12) * 32 // 255 - 23
    here = size if size <= room - 35 else least + (size - least) % (room - 4)
    here = least if here > room - 35 else here
    parts, onward = [page[at : at + here]], _number(page, at + here, 4)
    for _ in range(min(ceil((size - here) / (room - 4)), len(pages))):
        if onward not in pages:  # the rest of the row is lost
            break
        parts.append(pages[onward][4:])
        onward = _number(pages[onward], 0, 4)
    return b"".join(parts)[:size]


def _values(record: bytes) -> Values:
    """Decode a row: a header that gives each value's type and size, and then the values.

    A value that has been cut short becomes None. A bad character in a text becomes U+FFFD.
    """
    body, at = _varint(record, 0)
    header_end, values = body, list[Any]()
    while at < header_end:
        kind, at = _varint(record, at)
        size = (kind - 12) // 2 if kind >= 12 else _INTEGER_SIZES.get(kind, 0)
        data, body = record[body : body + size], body + size
        if len(data) < size:
            values.append(None)
        elif kind >= 12:
            values.append(data.decode(errors="replace") if kind % 2 else data)
        else:
            values.append(int.from_bytes(data, signed=True) if size else {8: 0, 9: 1}.get(kind))
    return values


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """Read a number that is stored seven bits to a byte. Return it, and where it ends."""
    value = 0
    for end in range(at, at + 8):
        value = value << 7 | data[end] & 127
        if data[end] < 128:
            return value, end + 1
    raise ValueError("too long")


def _number(data: bytes, at: int, size: int) -> int:
    """Read a big-endian number of `size` bytes."""
    return int.from_bytes(data[at : at + size])
