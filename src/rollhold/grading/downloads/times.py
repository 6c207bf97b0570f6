"""Reads the times that course systems write, in the languages that they most often use."""

import re
from contextlib import suppress
from datetime import datetime

from rollhold.grading.downloads.names import words_in

# How each month starts, in English, German, French, Spanish, Italian, Portuguese or Dutch.
_MONTHS = (
    *(
        "jan|ene|gen",
        "feb|fev",
        "mar|mrz|maa|mrt",
        "apr|avr|abr",
        "may|mai|mag|mei",
        "jun|juin|giu",
    ),
    *("jul|juil|lug", "aug|aou|ago", "sep|set", "oct|okt|ott|out", "nov", "dec|dez|dic"),
)
# Words that start as a month does, and are not that month: Tuesday, and Finnish November.
_FALSE_FRIENDS = re.compile("mardi|martes|martedi|maandag|maanantai|marras.*|maalis.*")
_TIME = re.compile(
    r"(?P<date>.*\d{4})\D+?(?P<hour>\d\d?)[:.h]?(?P<minute>\d\d)(:\d\d)?\s*(?P<half>[ap]\.?\s?m\.?)?",
    re.I,
)


def read_time(text: str) -> datetime | None:
    """Read a time such as "Thursday, 24 September 2026, 9:26 PM". Return None if it is unclear.

    A date such as 04/05/2026 is unclear, because it may be in April or in May.
    """
    with suppress(ValueError):
        if re.match(r"\d{4}-\d\d-\d\d[ T]\d", text):
            return datetime.fromisoformat(text).replace(tzinfo=None)
        if found := _TIME.fullmatch(text.strip()):
            words = [word for word in words_in(found["date"]) if not _FALSE_FRIENDS.fullmatch(word)]
            (month,) = (
                n for n, start in enumerate(_MONTHS, 1) for w in words if re.match(start, w)
            )
            day, year = map(int, re.findall(r"\d+", found["date"]))
            hour = int(found["hour"])
            if found["half"]:
                hour = hour % 12 + (12 if found["half"][0] in "pP" else 0)
            return datetime(year, month, day, hour, int(found["minute"]))
    return None


def order_of(time: datetime | None) -> int:
    """Turn a time into a number for `File.order`."""
    return int(f"{time:%Y%m%d%H%M%S}") if time else 0
