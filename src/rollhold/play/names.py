"""Checks, compares and shortens players' names.

The patterns here list their characters one by one, and do not ask Python what is printable. That
answer changes with each version of Unicode, and a name saved on one computer must open on another.
"""

import re
import unicodedata

from rollhold.errors import RollholdError, quoted

NAME_LIMIT = 60
COMPUTER = "Computer"

# Control characters, line breaks, surrogates, and marks that reverse the text around them.
_UNSAFE = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]")
# Characters that cannot be seen.
_BLANK = re.compile(
    "[ \xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u2060-\u206f\u2800\u3164"
    "\ufe00-\ufe0f\uffa0\U0001d173-\U0001d17a\U000e0000-\U000e0fff]*"
)
_LEFT_TO_RIGHT = "\u200e"


def default_name(player: int) -> str:
    return f"Player {player + 1}"


def name_key(name: str) -> str:
    """Return the form in which names are compared: "Ada" and "ADA" are the same person."""
    return name.casefold()


def is_safe(text: str) -> bool:
    """Whether the text is free of characters that would disturb the text around it."""
    return not _UNSAFE.search(text)


def clean_name(name: str) -> str:
    """Return the name with single spaces and composed accents, or refuse a bad one."""
    cleaned = " ".join(unicodedata.normalize("NFC", name).split())
    if len(cleaned) > NAME_LIMIT:
        raise RollholdError(f"A name has at most {NAME_LIMIT} characters, not {len(cleaned)}.")
    if not cleaned:
        raise RollholdError("A name needs at least one character.")
    if not is_safe(name.strip()):
        raise RollholdError(f"A name has only printable characters, unlike {quoted(name)}.")
    return cleaned


def new_name(name: str) -> str:
    """Clean a name that a user has just chosen. Unlike a stored one, it must be visible."""
    if _BLANK.fullmatch(cleaned := clean_name(name)):
        raise RollholdError("A name needs at least one character that can be seen.")
    return cleaned


def is_right_to_left(name: str) -> bool:
    """Whether the name has letters of a script such as Hebrew or Arabic."""
    return not name.isascii() and any(unicodedata.bidirectional(c) in ("R", "AL") for c in name)


def shorten(name: str, most: int = 20) -> str:
    """Cut a name to `most` characters, for use in a sentence.

    A right-to-left name is put between invisible marks, so that it cannot reorder the sentence.
    """
    name = name if len(name) <= most else f"{name[: most - 3].rstrip()}..."
    return f"{_LEFT_TO_RIGHT}{name}{_LEFT_TO_RIGHT}" if is_right_to_left(name) else name
