"""Players' names."""

import unicodedata

from rollhold.errors import RollholdError, quoted

NAME_LIMIT = 60
COMPUTER = "Computer"

# Some scripts and emoji need these to be written properly, though Python calls them unprintable.
_JOINERS = dict.fromkeys([0x200C, 0x200D])


def usual_name(player: int) -> str:
    return f"Player {player + 1}"


def clean_name(name: str) -> str:
    """The name with single spaces and composed accents, so that it always compares equal."""
    cleaned = " ".join(unicodedata.normalize("NFC", name).split())
    if len(cleaned) > NAME_LIMIT:
        raise RollholdError(f"A name has at most {NAME_LIMIT} characters, not {len(cleaned)}.")
    visible = cleaned.translate(_JOINERS)
    if not visible.strip():
        raise RollholdError("A name needs at least one character.")
    if not visible.isprintable() or len(name.strip().splitlines()) > 1 or "\t" in name.strip():
        raise RollholdError(f"A name has only printable characters, unlike {quoted(name)}.")
    return cleaned


def short(name: str, most: int = 20) -> str:
    return name if len(name) <= most else f"{name[: most - 3].rstrip()}..."
