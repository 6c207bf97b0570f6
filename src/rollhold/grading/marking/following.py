"""Finds a comment's line again, after a new upload or a mend has changed its file.

The earlier file may be gone, so its marks keep a *fingerprint* of it: a short hash of each line.
"""

import zlib
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import lru_cache

from rollhold.grading.listings import Listing
from rollhold.grading.marking.desk_marks import Comment

_DIGITS = 4  # for each line


def fingerprint_of(listing: Listing) -> str:
    return "".join(_hash(line.strip())[:_DIGITS] for line in listing.lines)


def version_of(fingerprint: str) -> str:
    """Return a short name for a fingerprint."""
    return _hash(fingerprint)


def find_again(comment: Comment, fingerprint: str, listings: Sequence[Listing]) -> tuple[str, int]:
    """Return the path and line at which a comment now stands, or ("", 0) if its line is gone."""
    name = comment.path.rpartition("/")[2]
    fitting = [each for each in listings if each.name == name] or listings
    for listing in sorted(fitting, key=lambda each: each.path != comment.path)[:1]:
        line = _new_lines(fingerprint, fingerprint_of(listing)).get(comment.line)
        if line and listing.lines[line - 1].strip() == comment.code:
            return listing.path, line
    return "", 0


@lru_cache(maxsize=2000)
def _new_lines(old_fingerprint: str, new_fingerprint: str) -> dict[int, int]:
    """Return the new number of each line that is unchanged."""
    old, new = _split(old_fingerprint), _split(new_fingerprint)
    if old == new:
        return {line: line for line in range(1, len(old) + 1)}
    blocks = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
    lines = {at + n: to + n for at, to, length in blocks for n in range(1, length + 1)}
    for line, each in enumerate(old, start=1):  # difflib loses a method that has been moved
        if old.count(each) == new.count(each) == 1:
            lines[line] = new.index(each) + 1
    return lines


def _split(fingerprint: str) -> list[str]:
    return [fingerprint[at : at + _DIGITS] for at in range(0, len(fingerprint), _DIGITS)]


def _hash(text: str) -> str:
    return f"{zlib.crc32(text.encode(errors='replace')):08x}"
