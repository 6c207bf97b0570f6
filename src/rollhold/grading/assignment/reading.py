"""Reads `assignment.toml`, and refuses any key or value that is wrong."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime, time
from functools import partial
from pathlib import Path

from rollhold.errors import RollholdError, quoted
from rollhold.grading.assignment.languages import Language
from rollhold.grading.assignment.own_names import check_name
from rollhold.grading.assignment.settings import (
    SETTINGS_FILE,
    Settings,
    names_in,
)
from rollhold.grading.assignment.toml_file import TOP, TomlFile
from rollhold.grading.downloads.times import read_time
from rollhold.grading.handouts.catalogue import HANDOUTS, handout_for
from rollhold.grading.handouts.handout import BadNumber, Handout
from rollhold.grading.marking.desk_marks import MOST_LETTERS, STYLE, USUAL_DEDUCTIONS, Deduction
from rollhold.grading.marking.marks import FROM_DESK, ID, LAST_COLUMNS, MARKS_FILE, STUDENT
from rollhold.grading.marking.points import LEFT_OUT, MOST_POINTS
from rollhold.grading.marking.policy import Policy
from rollhold.grading.marking.rubric import WINDOW_BY_HAND
from rollhold.grading.results import Check

_TABLES = ("by_hand", "deductions", "penalties", "names", "points")
_PENALTIES = {  # each with its highest value
    "no_cover_page": MOST_POINTS,
    "percent_if_not_compiling": 100,
    "late_first_day": MOST_POINTS,
    "late_further_weekday": MOST_POINTS,
}
_YEARS = range(2000, 2200)


def is_assignment(folder: Path) -> bool:
    return (folder / SETTINGS_FILE).is_file()


def read_settings(folder: Path) -> Settings:
    """Read an assignment's settings. Any that its file leaves out are the handout's."""
    if not is_assignment(folder):
        raise RollholdError(
            f"The folder {folder} has no {SETTINGS_FILE}. `rollhold assign` makes one."
        )
    file = TomlFile(folder / SETTINGS_FILE)
    game = file.read(TOP, "game", partial(_one_of, list(HANDOUTS)), None)
    if game is None:
        raise file.error(TOP, "game", 'it needs a first line such as `game = "pig"`.')
    usual = handout_for(game)
    top_keys = ["game", "language", *usual.numbers, "due", "holidays"]
    for table in _TABLES:
        for key in file.table(table):
            if key in top_keys:
                raise file.error(table, key, f"move {key} up, above the first [heading].")
    file.allow_only(TOP, [*top_keys, *_TABLES])

    language = Language(file.read(TOP, "language", partial(_one_of, list(Language)), Language.JAVA))
    numbers = {name: file.read(TOP, name, _whole, value) for name, value in usual.numbers.items()}
    try:
        handout = handout_for(game, **numbers)
    except BadNumber as error:
        raise file.error(TOP, error.name, str(error)) from None
    handout = replace(handout, renamed=_names(file, handout, language))
    checks, policy = _checks(file, handout), _policy(file)
    settings = Settings(handout, language, checks, policy, _deductions(file, list(policy.by_hand)))
    if not settings.machine_checks:
        raise file.error(TOP, "points", "every check of the class is left out.")
    if handout.window and WINDOW_BY_HAND in settings.policy.by_hand:
        raise file.error("by_hand", WINDOW_BY_HAND, "the window's points are set in [points].")
    return settings


def _names(file: TomlFile, handout: Handout, language: Language) -> dict[str, str]:
    """Return each name that the teacher has changed."""
    file.allow_only("names", names_in(handout))
    names = {name: file.read("names", name, _word, name) for name in names_in(handout)}
    renamed = {name: own for name, own in names.items() if own != name}
    for name, own in renamed.items():
        with file.blaming("names", name):
            others = [each for usual, each in names.items() if usual != name]
            check_name(own, name not in handout.methods, others, handout.game, language)
    return renamed


def _checks(file: TomlFile, handout: Handout) -> list[Check]:
    checks = handout.checks(with_window=True)
    file.allow_only("points", [check.name for check in checks])
    given = ((c, file.read("points", c.name, _points_or_off, c.points)) for c in checks)
    return [check._replace(points=points) for check, points in given if points is not None]


def _policy(file: TomlFile) -> Policy:
    usual = Policy()
    file.allow_only("penalties", _PENALTIES)
    penalties = {
        key: file.read("penalties", key, partial(_number, most=most), getattr(usual, key))
        for key, most in _PENALTIES.items()
    }
    return Policy(
        **penalties,
        by_hand=_by_hand(file) if "by_hand" in file.table(TOP) else usual.by_hand,
        due=file.read(TOP, "due", _moment, None),
        holidays=file.read(TOP, "holidays", _days, usual.holidays),
    )


def _by_hand(file: TomlFile) -> dict[str, float]:
    parts = {}
    for name in file.table("by_hand"):
        if not re.fullmatch(r"[^\W\d_]\w{0,29}", name) or name != name.lower():
            why = f"{quoted(name)} must be a short word in small letters, such as time_card."
            raise file.error("by_hand", name, why)
        if name in (STUDENT, ID, *LAST_COLUMNS, FROM_DESK):
            raise file.error("by_hand", name, f"{MARKS_FILE} has another column called {name}.")
        if most := file.read("by_hand", name, _points_or_off, None):
            parts[name] = most
    return parts


def _deductions(file: TomlFile, parts: list[str]) -> list[Deduction]:
    if "deductions" not in file.table(TOP):
        return list(USUAL_DEDUCTIONS) if STYLE in parts else []
    names = file.table("deductions")
    found = (file.read("deductions", n, partial(_deduction, n, parts), None) for n in names)
    return [deduction for deduction in found if deduction]


# Each of these reads one value. Its error is the rest of a sentence that starts with the key.


def _one_of(choices: list[str], value: object) -> str:
    if (word := str(value).strip().lower()) not in choices:
        raise RollholdError(f"must be {' or '.join(choices)}, and is {quoted(value)}.")
    return word


def _deduction(name: str, parts: list[str], value: object) -> Deduction | None:
    if str(value).strip().lower() in LEFT_OUT:
        return None
    match value:
        case {"points": points, "words": str(words), **rest} if rest.keys() <= {"part"}:
            if not 0 < len(words.strip()) <= MOST_LETTERS:
                raise RollholdError(f"needs some words, of up to {MOST_LETTERS:,} letters.")
            if "part" in rest and rest["part"] not in parts:
                raise RollholdError(f"has the part {quoted(rest['part'])}, unlike [by_hand].")
            return Deduction(name, words.strip(), _number(points), str(rest.get("part", STYLE)))
    raise RollholdError('must be "off", or be written as { points = 1, words = "Indent it." } is.')


def _word(value: object) -> str:
    if not isinstance(value, str):
        raise RollholdError(f"must be a name in quotes, and is {quoted(value)}.")
    return value.strip()


def _whole(value: object) -> int:
    if not (found := re.fullmatch(r"\s*([0-9]{1,9})(\.0)?\s*", str(value))):
        raise RollholdError(f"must be a whole number, and is {quoted(value)}.")
    return int(found[1])


def _number(value: object, most: float = MOST_POINTS) -> float:
    text = str(value).strip().replace(",", ".")
    if not re.fullmatch(r"[0-9]*\.?[0-9]{1,2}", text) or float(text) > most:
        raise RollholdError(
            f"must be a number from 0 to {most:,}, such as 2 or 2.25, and is {quoted(value)}."
        )
    return float(text)


def _points_or_off(value: object) -> float | None:
    return None if str(value).strip().lower() in LEFT_OUT else _number(value)


def _moment(value: object) -> datetime:
    """Read a time. A date alone means the last minute of that day."""
    text = str(value).strip()
    with suppress(ValueError):
        if ":" in text:
            moment = datetime.fromisoformat(re.sub(r" (?=\d:)", " 0", text))
        else:
            moment = datetime.combine(date.fromisoformat(text), time(23, 59))
        if moment.year in _YEARS and not moment.tzinfo:
            return moment
    if (in_words := read_time(text)) and in_words.year in _YEARS and re.search("[a-z]{2}", text):
        return in_words
    raise RollholdError(
        f'must be written as "2026-10-30 23:59" is, with no time zone, and is {quoted(text)}.'
    )


def _days(value: object) -> frozenset[date]:
    days = value if isinstance(value, list) else [value]
    try:
        return frozenset(date.fromisoformat(str(day).strip()) for day in days)
    except ValueError:
        raise RollholdError(
            'must be a list of dates, such as ["2026-11-26", "2026-11-27"].'
        ) from None
