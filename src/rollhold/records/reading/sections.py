"""Tells a record's header from its turns."""

from rollhold.errors import RollholdError, quoted
from rollhold.records.format import KEYS, NEWER_KEYS, NUMBERS, SEATS, WORDY_KEYS, key_of
from rollhold.records.reading.doubts import is_slip
from rollhold.records.reading.lines import Line, at_line, unknown_key
from rollhold.records.reading.moves import looks_like_turn


def split(lines: list[Line], version: int) -> tuple[dict[str, Line], list[Line]]:
    # "Player 1: 34 25" is a turn, unless other lines are the turns and this is an odd name.
    others = any(line.key not in KEYS for line in lines)
    numbered = any(line.key in NUMBERS for line in lines)
    header: dict[str, Line] = {}
    turns: list[Line] = []
    for line in lines:
        by_seat = line.key in SEATS and (
            bool(turns) or line.key in header or not (others or version > 1)
        )
        may_be_name = line.key in WORDY_KEYS or (version == 1 and line.key in NEWER_KEYS)
        if line.key not in KEYS or ((by_seat or may_be_name) and looks_like_turn(line.value)):
            turns.append(line)
        else:
            _check_setting(line, header, turns, numbered)
            header[line.key] = line
    return header, turns


def _check_setting(line: Line, header: dict[str, Line], turns: list[Line], numbered: bool) -> None:
    if turns and (not header or not looks_like_turn(turns[0].value) or is_slip(turns[0], turns)):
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
