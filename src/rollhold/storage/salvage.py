"""Reads what it can from a damaged SQLite file, a page at a time.

SQLite itself gives up at the first bad page, and reads nothing if the header is bad. But each page
can be read alone. SQLite's "Database File Format" explains the layout and the numbers used here.
"""

from pathlib import Path
from typing import Any, NamedTuple

Values = list[Any]
_TABLE_LEAF, _INDEX_LEAF, _INDEX_BRANCH = 13, 10, 2  # a page's first byte gives its kind
_INTEGER_SIZES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_DEFAULT_PAGE_SIZE = 4096


class Salvage(NamedTuple):
    """Everything that could be read from a damaged file."""

    rows: list[tuple[int, int, Values]]  # from every table, each as its page, number and values
    index_entries: list[Values]  # each ends in a row's number, so these show which rows are lost
    cut_off: list[int]  # the page of each row that lay beyond the end of a file that was cut short


def read_salvage(path: Path) -> Salvage:
    """Read every row and index entry that can be read, and skip the rest."""
    pages, found = _pages(path), Salvage([], [], [])
    for number in sorted(pages.keys() - _unused(pages) - {1}):  # page 1 only lists the tables
        page = pages[number]
        if page[0] not in (_TABLE_LEAF, _INDEX_LEAF, _INDEX_BRANCH):
            continue
        first = 12 if page[0] == _INDEX_BRANCH else 8  # where the list of the page's cells starts
        for cell in range(min(_number(page, 3, 2), len(page) // 4)):
            try:
                _read_cell(pages, number, _number(page, first + 2 * cell, 2), found)
            except (ValueError, LookupError):
                found.cut_off.extend([number] if len(page) < len(pages[1]) else [])
    return found


def _pages(path: Path) -> dict[int, bytes]:
    """Return the file's pages by number, with any newer copies from the write-ahead log."""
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


def _unused(pages: dict[int, bytes]) -> set[int]:
    """Return the numbers of the pages on the free list. They may still hold deleted games."""
    unused: set[int] = set()
    trunk = _number(pages.get(1, b""), 32, 4)
    while (page := pages.get(trunk)) and trunk not in unused and page[0] == 0:
        listed = range(min(_number(page, 4, 4), len(page) // 4))
        unused |= {trunk, *(_number(page, 8 + 4 * at, 4) for at in listed)}
        trunk = _number(page, 0, 4)
    return unused


def _read_cell(pages: dict[int, bytes], number: int, at: int, found: Salvage) -> None:
    """Read the row or index entry at one place in a page, and add it to `found`."""
    page = pages[number]
    size, at = _varint(page, at + 4 * (page[0] == _INDEX_BRANCH))
    if page[0] == _TABLE_LEAF:
        row, at = _varint(page, at)
        found.rows.append((number, row, _values(_payload(pages, page, at, size))))
    elif size <= (len(page) - 12) * 64 // 255 - 23:  # a longer entry ends on another page
        found.index_entries.append(_values(page[at : at + size]))


def _payload(pages: dict[int, bytes], page: bytes, at: int, size: int) -> bytes:
    """Return a row's bytes. A row that is too long for its page goes on in a chain of others."""
    room = len(pages[1])
    least = (room - 12) * 32 // 255 - 23
    here = size if size <= room - 35 else least + (size - least) % (room - 4)
    here = least if here > room - 35 else here
    parts, onward = [page[at : at + here]], _number(page, at + here, 4)
    for _ in range(min(-((here - size) // (room - 4)), len(pages))):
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
