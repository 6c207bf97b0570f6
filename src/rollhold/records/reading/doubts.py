"""Catches typed records that could be read, but probably not in the way that was meant."""

import re
from difflib import get_close_matches

from rollhold.errors import RollholdError, quoted
from rollhold.play.game import Game
from rollhold.records.format import COMPUTERS, KEYS, SEATS
from rollhold.records.reading.lines import Line, LineError, at_line

# Words that people write for a setting, in place of its real key.
_OTHER_WORDS = (
    "goal|limit|max|maximum|(?:first|play|race|up) to|to|(?:winning|target|starting|final) scores?"
    "|score|points|totals?|rounds?|turns?|start|handicap|win|winner|result|match|table|time|year"
)
# What each setting looks like when its colon has been forgotten.
_SETTINGS_IN_TITLES = {
    "target": r"\b(?:target|goal|to)\W*(\d+)\b",
    "variant": r"\b(one.die|big(?= pig)|(?<=variant )big|(?<=variant=)big|(?<=variant = )big)\b",
    "scores": r"^(?:starting )?scores\W*(\d+\D+\d+)$",
    "seed": r"^seed[ =]*(-?\d+)$",
    "dice": r"^dice\W+(given|real)$",
    "computer": r"^computer\W+(easy|classic|perfect|\w+-at-\d+|.+\.py)$",
    **{seat: rf"^player ?{seat[-1]}\W+(.+)" for seat in SEATS},
}
_LARGEST_FIRST_TOTAL = 49  # a first turn is hardly ever worth more


def check_titles(titles: list[Line], header: dict[str, Line], game: Game) -> None:
    """Refuse a title that looks like a setting or a turn, because titles are ignored."""
    for title in titles:
        with at_line(title.number):
            for key, pattern in _SETTINGS_IN_TITLES.items():
                found = re.search(pattern, title.head, re.IGNORECASE)
                agrees = found and key == "target" and found[1] == str(game.rules.target)
                if found and not agrees and (key not in header or key == "target"):
                    raise RollholdError(
                        f"{quoted(title.head)} has no colon, so it would be ignored as a title. If "
                        f"it is a setting, write `{key}: {found[1][:40]}`; if not, start it with #."
                    )
            if re.search(r"\d\)? (hold|pass)$", title.head, re.IGNORECASE):
                raise RollholdError(f"{quoted(title.head)} looks like a turn, but has no colon.")


def is_mistyped_key(line: Line, turns: list[Line]) -> bool:
    """Whether a line such as "taget: 55" is more likely a setting than a new player's turn."""
    if not re.fullmatch(r"[\d ,-]+", line.value) or sum(t.key == line.key for t in turns) > 1:
        return False
    long_keys = [key for key in KEYS if len(key) > 5 and key not in (*SEATS, *COMPUTERS, line.key)]
    like_a_key = re.fullmatch(_OTHER_WORDS, line.key) or get_close_matches(
        line.key, long_keys, cutoff=0.8
    )
    # Keys are usually in lower case, and names usually start with a capital.
    unlike_the_names = line.head.islower() and any(turn.head.istitle() for turn in turns)
    # If other turns end in "hold", a turn of one roll would too, unless it had rolled a 1.
    one_safe_roll = line is turns[0] and re.fullmatch("[02-9]{2,3}", line.value)
    unlike_the_turns = one_safe_roll and any(turn.value[-1:].isalpha() for turn in turns[1:])
    return bool(like_a_key or unlike_the_names or unlike_the_turns)


def check_not_totals(turns: list[Line], game: Game) -> None:
    """Refuse a record whose turns may be totals: "12" could be twelve points, or a 1 and a 2."""
    lone = [re.fullmatch(r"(\d{1,3})\W*?(hold|pass)?\.?", turn.value.lower()) for turn in turns]
    found = [each for each in lone if each]
    if len(turns) < 2 or len(found) < len(turns):
        return
    numbers = [int(each[1]) for each in found]
    held = [each[1] for each in found if each[2]]
    # They are believable as rolls only if nobody holds after a 1, and the record is short: few
    # players stop after one roll, turn after turn.
    as_rolls = held and not any("1" in faces for faces in held) and len(turns) < 4
    if as_rolls or max(numbers) < 10 or max(numbers[:2]) > _LARGEST_FIRST_TOTAL:
        return
    example = "-".join("342561"[: game.rules.dice])
    raise LineError(
        turns[0].number,
        "Each turn is one number, so these may be totals, but a record needs every roll's faces. "
        f"If they are faces, write them with dashes, as in {example}.",
    )
