"""Reads what it can from a damaged SQLite file, a page at a time.

SQLite itself gives up at the first bad page, and reads nothing if the header is bad. But each page
makes sense alone. The layout is in SQLite's "Database File Format".
"""

from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

Values = list[Any]
_TABLE_LEAF, _INDEX_LEAF, _INDEX_BRANCH = 13, 10, 2
_INTEGER_SIZES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_USUAL_PAGE = 4096


class Remains(NamedTuple):
    rows: list[tuple[int, Values]]  # of all tables, each with its number
    index_entries: list[Values]  # each ends in a row's number, so these show which rows are lost


def read_remains(path: Path) -> Remains:
    pages, found = _pages(path), Remains([], [])
    unused = _unused(pages)
    for number, page in pages.items():
        if (
            number == 1
            or number in unused
            or page[0] not in (_TABLE_LEAF, _INDEX_LEAF, _INDEX_BRANCH)
        ):
            continue
        first = 12 if page[0] == _INDEX_BRANCH else 8
        for cell in range(min(_number(page, 3, 2), len(page) // 4)):
            with suppress(ValueError, LookupError):
                _read_cell(pages, page, _number(page, first + 2 * cell, 2), found)
    return found


def _pages(path: Path) -> dict[int, bytes]:
    """By their numbers, with any newer copies from the write-ahead log."""
    data, size = path.read_bytes(), _USUAL_PAGE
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
    """The free list. Its pages may still hold games that were deleted."""
    unused: set[int] = set()
    trunk = _number(pages.get(1, b""), 32, 4)
    while (page := pages.get(trunk)) and trunk not in unused and page[0] == 0:
        listed = range(min(_number(page, 4, 4), len(page) // 4))
        unused |= {trunk, *(_number(page, 8 + 4 * at, 4) for at in listed)}
        trunk = _number(page, 0, 4)
    return unused


def _read_cell(pages: dict[int, bytes], page: bytes, at: int, found: Remains) -> None:
    size, at = _varint(page, at + 4 * (page[0] == _INDEX_BRANCH))
    if page[0] == _TABLE_LEAF:
        row, at = _varint(page, at)
        found.rows.append((row, _values(_payload(pages, page, at, size))))
    elif size <= (len(page) - 12) * 64 // 255 - 23:  # a longer entry ends on another page
        found.index_entries.append(_values(page[at : at + size]))


def _payload(pages: dict[int, bytes], page: bytes, at: int, size: int) -> bytes:
    """A row too long for its page goes on in a chain of others."""
    room = len(pages[1])
    least = (room - 12) * 32 // 255 - 23
    here = size if size <= room - 35 else least + (size - least) % (room - 4)
    here = least if here > room - 35 else here
    parts, onward = [page[at : at + here]], _number(page, at + here, 4)
    for _ in range(min(-((here - size) // (room - 4)), len(pages))):
        parts.append(pages[onward][4:])
        onward = _number(pages[onward], 0, 4)
    return b"".join(parts)[:size]


def _values(record: bytes) -> Values:
    """A record lists its values' types, and then the values. Bad text is marked, not lost."""
    body, at = _varint(record, 0)
    header_end, values = body, list[Any]()
    while at < header_end:
        kind, at = _varint(record, at)
        size = (kind - 12) // 2 if kind >= 12 else _INTEGER_SIZES.get(kind, 0)
        data, body = record[body : body + size], body + size
        if kind >= 12:
            values.append(data.decode(errors="replace") if kind % 2 else data)
        else:
            values.append(int.from_bytes(data, signed=True) if size else {8: 0, 9: 1}.get(kind))
    return values


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """A number in seven bits a byte, and where it ends."""
    value = 0
    for end in range(at, at + 8):
        value = value << 7 | data[end] & 127
        if data[end] < 128:
            return value, end + 1
    raise ValueError("too long")


def _number(data: bytes, at: int, size: int) -> int:
    return int.from_bytes(data[at : at + size])
