"""Players' names.

The rules here list their own characters. Python's idea of what is printable changes with each
version of Unicode, and a name that one computer saves must open on any other.
"""

import re
import unicodedata

from rollhold.errors import RollholdError, quoted

NAME_LIMIT = 60
COMPUTER = "Computer"

# Controls, breaks, halves of characters, and marks that turn the text around them backward.
_UNSAFE = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]")
_BLANK = re.compile(
    "[ \xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u2060-\u206f\u2800\u3164"
    "\ufe00-\ufe0f\uffa0\U0001d173-\U0001d17a\U000e0000-\U000e0fff]*"
)
_LEFT_TO_RIGHT = "\u200e"


def usual_name(player: int) -> str:
    return f"Player {player + 1}"


def is_safe(text: str) -> bool:
    return not _UNSAFE.search(text)


def clean_name(name: str) -> str:
    """The name with single spaces and composed accents, so that it always compares equal."""
    cleaned = " ".join(unicodedata.normalize("NFC", name).split())
    if len(cleaned) > NAME_LIMIT:
        raise RollholdError(f"A name has at most {NAME_LIMIT} characters, not {len(cleaned)}.")
    if not cleaned:
        raise RollholdError("A name needs at least one character.")
    if not is_safe(name.strip()):
        raise RollholdError(f"A name has only printable characters, unlike {quoted(name)}.")
    return cleaned


def new_name(name: str) -> str:
    """Stricter, for a name as it is chosen. One that is in a stored game must still open."""
    if _BLANK.fullmatch(cleaned := clean_name(name)):
        raise RollholdError("A name needs at least one character that can be seen.")
    return cleaned


def reads_backward(name: str) -> bool:
    return not name.isascii() and any(unicodedata.bidirectional(c) in ("R", "AL") for c in name)


def short(name: str, most: int = 20) -> str:
    """The name for use in a sentence. One in Hebrew or Arabic is kept from reordering the rest."""
    name = name if len(name) <= most else f"{name[: most - 3].rstrip()}..."
    return f"{_LEFT_TO_RIGHT}{name}{_LEFT_TO_RIGHT}" if reads_backward(name) else name
