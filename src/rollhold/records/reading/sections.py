"""Separates a record's header from its turns."""

from rollhold.errors import RollholdError, quoted
from rollhold.records.format import KEYS, NEWER_KEYS, NUMBERS, SEATS, WORDY_KEYS, key_of
from rollhold.records.reading.doubts import is_mistyped_key
from rollhold.records.reading.lines import Line, at_line, unknown_key
from rollhold.records.reading.moves import looks_like_turn


def split(lines: list[Line], version: int) -> tuple[dict[str, Line], list[Line]]:
    """Return the header's lines by their keys, and the lines that are turns."""
    # "Player 1: 34 25" is normally a turn. But if the turns are headed by other names, it is a
    # setting, which gives player 1 the odd name "34 25".
    has_named_turns = any(line.key not in KEYS for line in lines)
    numbered = any(line.key in NUMBERS for line in lines)
    header: dict[str, Line] = {}
    turns: list[Line] = []
    for line in lines:
        may_be_turn = line.key in SEATS and (
            bool(turns) or line.key in header or not (has_named_turns or version > 1)
        )
        may_be_name = line.key in WORDY_KEYS or (version == 1 and line.key in NEWER_KEYS)
        if line.key not in KEYS or ((may_be_turn or may_be_name) and looks_like_turn(line.value)):
            turns.append(line)
        else:
            _check_setting(line, header, turns, numbered)
            header[line.key] = line
    return header, turns


def _check_setting(line: Line, header: dict[str, Line], turns: list[Line], numbered: bool) -> None:
    """Refuse a setting that is repeated, comes after the turns, or could be a player's turn."""
    if turns and (
        not header or not looks_like_turn(turns[0].value) or is_mistyped_key(turns[0], turns)
    ):
        with at_line(turns[0].number):
            raise unknown_key(turns[0])
    names = [key_of(header[key].value) for key in SEATS if key in header and not numbered]
    with at_line(line.number):
        if line.key not in SEATS and looks_like_turn(line.value) and (turns or line.key in names):
            raise RollholdError(
                f"{quoted(line.head)} could be a player or a key. Head a player's turns with "
                "1: or 2:, and put a key above the turns."
            )
        if line.key in header:
            raise RollholdError(f"`{line.key}` is given twice. A file holds one game.")
        if turns:
            raise RollholdError(f"`{line.key}` belongs in the header, above the turns.")
