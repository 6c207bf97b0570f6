"""Judges what a solution prints. Any words will do, so long as they give the fact."""

import re
from collections.abc import Sequence

from rollhold.grading.handouts.judge import Event, Finding

_NUMBER_WORDS = re.compile(
    r"\b(four|five|six|seven|eight|nine|ten|eleven|twelve)|teen\b|ty\b", re.I
)
_WINNING = re.compile(r"\b(wins?|won|winner|victor\w*|congrat\w*)\b", re.I)
_LONGEST_QUOTE = 160


def numbers_in(text: str) -> list[int]:
    return [int(digits) for digits in re.findall(r"(?<![0-9])[0-9]{1,9}", text)]


def quote(text: str) -> str:
    words = " / ".join(" ".join(line.split()) for line in text.splitlines() if line.strip())
    cut = words if len(words) <= _LONGEST_QUOTE else f"...{words[-_LONGEST_QUOTE:]}"
    return f'"{cut}"' if cut else "nothing"


def wordings(text: str) -> set[str]:
    """Its lines without their numbers, so that a message can be known when it comes again."""
    masked = re.sub(r"(?<![Pp]layer )(?<![Pp]layer)[0-9]+", "#", text)
    return {" ".join(line.split()) for line in masked.splitlines() if re.search(r"[^\W\d]", line)}


def gives_number(check: str, what: str, text: str, *allowed: int) -> Finding:
    if set(allowed) & set(numbers_in(text)):
        return Finding(check)
    said = f"it should print {what}, {allowed[0]}, and printed {quote(text)}"
    spelt_out = not numbers_in(text) and _NUMBER_WORDS.search(text)
    return Finding(check, doubt=said) if spelt_out else Finding(check, said)


def announces_win(check: str, text: str, usual: set[str]) -> Finding:
    """`usual` has the wordings of calls that did not win."""
    news = wordings(text) - usual
    if any(map(_WINNING.search, news)):
        return Finding(check)
    said = f"it should say that the player has won, and printed {quote(text)}"
    return Finding(check, doubt=said) if news else Finding(check, said)


class WinnerNews:
    """Judges the ends of games, each of which should say who won."""

    def __init__(self, check: str, names: Sequence[str], patterns: Sequence[str]) -> None:
        self._check, self._names, self._patterns = check, names, patterns
        self._news: dict[int, set[str]] = {}

    def judge(self, event: Event, winner: int) -> Finding:
        said = f"it should say that {self._names[winner]} won, and printed {quote(event.ending)}"
        claims = self._claims(event.ending)
        speaks_to_computer = re.search(r"(?i)(computer|cpu)\W+you\b", event.ending)
        if len(claims) == 1 and not speaks_to_computer:
            return Finding(self._check, "" if claims == {winner} else said)
        usual = wordings(event.printed.removesuffix(event.ending))
        news = self._news[winner] = wordings(event.ending) - usual
        if not news or news == self._news.get(1 - winner):  # the same, whoever wins
            return Finding(self._check, said)
        return Finding(self._check, doubt=said)

    def _claims(self, text: str) -> set[int]:
        """Who is said to have won, in so many words."""
        claims = set()
        for side, name in enumerate(self._patterns):
            subject = rf"\b(?:{name}) +(?:has +|have +|is the +|are the +)?"
            won = (
                rf"{subject}(?:wins?|won|winner)\b(?![:?'])|\bwinner(?: "
                rf"is|:| is:) +(?:the )?(?:{name})\b"
            )
            if re.search(won, text, re.I):
                claims.add(side)
            if re.search(rf"{subject}(?:loses?|lost)(?: the game)? *(?:[.!]|$)", text, re.I | re.M):
                claims.add(1 - side)
        return claims
